#include "app/wiring/wiring.h"
#include "engine/draw/arrangement.h"
#include "tests/support/plans_to_draw.h"
#include "tests/support/random_edits.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

struct Arranged {
    PlanGraph graph;
    Arrangement arrangement;

    explicit Arranged(const Plan& plan) : graph(graphOf(plan))
    {
        const auto request = layoutRequestFor(graph, std::vector<double>(graph.nodes.size(), 120));
        arrangement = arrange(graph, request, wireBackends().graphLayout->place(request, {}));
    }

    Box boxOf(const Place& place) const
    {
        const auto node = std::ranges::find(graph.nodes, place, &Node::place);
        return arrangement.boxes.at(static_cast<std::size_t>(node - graph.nodes.begin()));
    }
};

bool overlap(const Box& one, const Box& other)
{
    return one.left < other.right() && other.left < one.right() && one.top < other.bottom() &&
           other.top < one.bottom();
}

Box boxAlong(const Point& from, const Point& to)
{
    return {std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x),
            std::abs(to.y - from.y)};
}

int countCollisions(const Arrangement& arrangement)
{
    std::vector<Box> things = arrangement.boxes;
    for (const Wire& wire : arrangement.wires) {
        for (std::size_t at = 1; at < wire.size(); ++at)
            things.push_back(boxAlong(wire[at - 1], wire[at]));
    }
    int collisions = 0;
    for (std::size_t node = 0; node < arrangement.boxes.size(); ++node) {
        for (std::size_t other = node + 1; other < things.size(); ++other)
            collisions += overlap(things[node], things[other]) ? 1 : 0;
    }
    return collisions;
}

} // namespace

TEST_CASE("steps run downward in their order, and no node or wire runs into a node")
{
    for (const Plan& plan : {test::printingPlan(), test::tokenLoopPlan(), test::longPlan(50),
                             test::streamPlan(), test::wrongPlan(), Plan{}}) {
        CAPTURE(plan.name);
        const Arranged arranged(plan);
        const auto steps = std::span(arranged.arrangement.boxes).first(arranged.graph.stepCount);
        CHECK(std::ranges::is_sorted(steps, {}, &Box::top));
        CHECK(countCollisions(arranged.arrangement) == 0);
    }
}

TEST_CASE("nothing collides in the graph of a plan that has been edited at random")
{
    std::mt19937 random(1);
    Plan plan = test::streamPlan();
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        for (int edit = 0; edit < 8; ++edit)
            plan = test::randomlyEdited(std::move(plan), random);
        CHECK(countCollisions(Arranged(plan).arrangement) == 0);
    }
}

TEST_CASE("a slice is level with the port that it feeds, and a resource with its creator")
{
    const Arranged arranged(test::printingPlan());
    for (std::size_t index = 0; index < arranged.graph.edges.size(); ++index) {
        const EdgeKind kind = arranged.graph.edges[index].kind;
        if (kind == EdgeKind::Feeds || kind == EdgeKind::Creates)
            CHECK(arranged.arrangement.wires[index].size() == 2);
    }
}

TEST_CASE("a call that takes many inputs spreads its ports, so that their wires are straight")
{
    const Arranged arranged(test::streamPlan());
    int straight = 0;
    for (std::size_t index = 0; index < arranged.graph.edges.size(); ++index) {
        if (arranged.graph.placeOf(arranged.graph.edges[index]).id == "unpack")
            straight += arranged.arrangement.wires[index].size() == 2 ? 1 : 0;
    }
    CHECK(straight == 4); // the fifth comes from further up
}

TEST_CASE("two resources that are alive at once have trunks of their own")
{
    const Arranged arranged(test::longPlan(50));
    std::set<double> trunks;
    for (const Wire& wire : arranged.arrangement.wires) {
        if (wire.size() > 2)
            trunks.insert(wire[1].x);
    }
    CHECK(trunks.size() == 2);
}

TEST_CASE("adding a call moves nothing above it, and all below it straight down by its height")
{
    Plan plan = test::longPlan(50);
    const Arranged before(plan);
    Step added = plan.body[24];
    added.id = "added";
    plan.body.insert(plan.body.begin() + 24, added);
    const Arranged after(plan);

    const Box room = after.boxOf({PlaceKind::Step, "added"});
    const double shift = after.boxOf({PlaceKind::Step, plan.body[25].id}).top - room.top;
    CHECK(shift < room.height * 2);
    for (const Node& node : before.graph.nodes) {
        CAPTURE(node.place.id);
        Box expected = before.boxOf(node.place);
        expected.top += expected.top >= room.top ? shift : 0;
        CHECK(after.boxOf(node.place) == expected);
    }
}

TEST_CASE("changing a constant or a guard asks for no new layout")
{
    Plan plan = test::printingPlan();
    const std::vector<double> widths(graphOf(plan).nodes.size(), 120);
    const LayoutRequest before = layoutRequestFor(graphOf(plan), widths);
    plan.body[1].call()->arguments[1].value = value::Number{"8"};
    plan.body[1].call()->guards.clear();
    CHECK(layoutRequestFor(graphOf(plan), widths) == before);
}
