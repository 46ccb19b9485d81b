#include "engine/draw/marks.h"
#include "engine/draw/plan_graph.h"
#include "tests/support/plans_to_draw.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

// "text feeds parse.source"
std::set<std::string> edgesOf(const Plan& plan)
{
    const PlanGraph graph = graphOf(plan);
    std::set<std::string> edges;
    for (const Edge& edge : graph.edges) {
        const Place user = graph.placeOf(edge);
        edges.insert(graph.nodes[edge.source].place.id + " " + inWords(nameOf(edge.kind)) + " " +
                     user.id + "." + user.parameter);
    }
    return edges;
}

Marks marksWith(const Place& place)
{
    Checked checked;
    checked.warn({"S2.LESSER"}, place, {}, {});
    checked.block({"S2.GRAVER"}, place, {}, {});
    return marksOf(test::printingPlan(), {{Gate::S2, checked}});
}

} // namespace

TEST_CASE("a call has an edge for what it is fed, creates, uses and destroys")
{
    CHECK(edgesOf(test::printingPlan()) ==
          std::set<std::string>{"text feeds parse.source", "doc creates parse.",
                                "doc uses print.item", "printed creates print.",
                                "printed destroys free_text.memory", "doc destroys delete.item"});
}

TEST_CASE("an object is created through the port that passes it, and a result reaches its test")
{
    const auto edges = edgesOf(test::tokenLoopPlan());
    CHECK(edges.contains("token creates next.token"));
    CHECK(edges.contains("next result failed."));
    CHECK(edges.contains("scanner uses finished."));
}

TEST_CASE("a loop's group holds its steps one level deeper, and the groups of its choices")
{
    const PlanGraph graph = graphOf(test::tokenLoopPlan());
    REQUIRE(graph.groups.size() == 3);
    const Group& loop = graph.groups.front();
    CHECK(graph.nodes[loop.head].place.id == "tokens");
    CHECK(graph.nodes[loop.head + 1].depth == 1);
    CHECK(graph.nodes[loop.end].gapAbove == Position{Anchor::EndOfFirstChild, "tokens"});
    CHECK(graph.groups.back().end < loop.end);
}

TEST_CASE("steps are joined in their order")
{
    using Ends = std::pair<std::size_t, std::size_t>;
    CHECK(orderEdges(graphOf(test::printingPlan())) == std::vector<Ends>{{0, 1}, {1, 2}, {2, 3}});
}

TEST_CASE("a variable that is mentioned but not declared gets a node that says so")
{
    const PlanGraph graph = graphOf(test::wrongPlan());
    for (const Place& place :
         {Place{PlaceKind::Slice, "missing"}, {PlaceKind::Resource, "ghost"}}) {
        const auto node = std::ranges::find(graph.nodes, place, &Node::place);
        REQUIRE(node != graph.nodes.end());
        CHECK(node->undeclared);
    }
}

TEST_CASE("a violation is borne by its port, its step, the calls of its function or else the plan")
{
    const Place port{PlaceKind::Step, "parse", "source"};
    CHECK(marksWith(port).at(port).front().code == "S2.GRAVER");
    CHECK(marksWith({PlaceKind::Step, "parse", "gone"}).contains({PlaceKind::Step, "parse"}));
    CHECK(marksWith({PlaceKind::Function, "tree_print"}).contains({PlaceKind::Step, "print"}));
    CHECK(marksWith({PlaceKind::Function, "tree_count"}).contains(Place{}));
    CHECK(marksWith({PlaceKind::Resource, "gone"}).contains(Place{}));
}

TEST_CASE("stubs, pieces, puts and the limit of a loop have their edges")
{
    CHECK(edgesOf(test::feedingPlan()) ==
          std::set<std::string>{"on_read lends hook.read", "text feeds on_read.",
                                "text feeds piece.", "rounds feeds pieces.", "stride feeds cut.",
                                "piece feeds cut.", "piece feeds feed.begin",
                                "piece feeds feed.end", "pieces result feed.turn",
                                "feed result keep.", "fed lends keep."});
    const PlanGraph graph = graphOf(test::feedingPlan());
    CHECK(inWords(graph.nodes.front().detail) == "once");
    CHECK(graph.nodes[graph.groups.front().head].kind == NodeKind::Attempt);
}

TEST_CASE("a folded optional step is one node, which hides what serves only itself")
{
    const Plan plan = test::widePlan(2);
    Folds folds = optionalStepsOf(plan);
    const PlanGraph graph = graphOf(plan, folds);
    REQUIRE(graph.stepCount == 4);
    CHECK(graph.nodes.size() == 6); // with text and doc
    const Node& fold = graph.nodes[1];
    CHECK(inWords(fold.title) == "tree_print");
    CHECK(inWords(fold.detail) == "1 in 8, 3 calls");
    REQUIRE(fold.references.size() == 1);
    CHECK(fold.references.front().to.id == "doc");
    CHECK(graph.hidden.at({PlaceKind::Resource, "printed_0"}) == fold.place);
    CHECK(graph.hidden.at({PlaceKind::Step, "count_0"}) == fold.place);

    folds.erase("maybe_0");
    const PlanGraph opened = graphOf(plan, folds);
    CHECK_FALSE(opened.hidden.contains({PlaceKind::Resource, "printed_0"}));
    CHECK(opened.hidden.at({PlaceKind::Step, "count_0"}).id == "deeper_0");
}
