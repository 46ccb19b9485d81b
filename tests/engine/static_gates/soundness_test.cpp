// Holds the path analysis against an oracle that runs every path of small random plans.
#include "engine/static_gates/lifetimes.h"
#include "model/match.h"
#include "tests/engine/static_gates/gate_checks.h"

#include <random>
#include <set>
#include <utility>

using namespace assay;
using namespace assay::test;

namespace {

class RandomSteps {
public:
    explicit RandomSteps(unsigned seed) : m_random(seed) {}

    // Both resources are created first and released last, so that many plans are sound.
    Sequence body()
    {
        Sequence steps = sequence(0, false);
        for (const std::string tree : {"a", "b"}) {
            steps.insert(steps.begin(), maybeGuarded(call(id(), "tree_new", {}).binds(tree)));
            steps.push_back(release(id(), tree));
        }
        return steps;
    }

private:
    std::string id() { return "step" + std::to_string(++m_count); }
    std::string anyTree() { return m_random() % 2 == 0 ? "a" : "b"; }

    Step maybeGuarded(CallBuilder made)
    {
        return m_random() % 2 == 0 ? made.guardedBy(anyTree()) : made;
    }

    Sequence sequence(int depth, bool inLoop)
    {
        Sequence steps(m_random() % 4);
        std::ranges::generate(steps, [&] { return step(depth, inLoop); });
        return steps;
    }

    Step step(int depth, bool inLoop)
    {
        const std::string tree = anyTree();
        const std::array<Condition, 3> tests{condition::Created{tree}, condition::NotCreated{tree},
                                             sometimes()};
        switch (m_random() % (depth < 3 ? 7 : 4)) {
        case 0:
            return maybeGuarded(call(id(), "tree_new", {}).binds(tree));
        case 1:
            return maybeGuarded(call(id(), "tree_count", {value::Resource{tree}}));
        case 2:
            return maybeGuarded(call(id(), "tree_free", {value::Resource{tree}}).destroys(tree));
        case 3:
            return leave(id(), inLoop ? ExitScope::Loop : ExitScope::Harness);
        case 4:
            return {id(), Loop{5, sequence(depth + 1, true)}};
        default:
            return {id(), Choice{tests[m_random() % 3], sequence(depth + 1, inLoop),
                                 sequence(depth + 1, inLoop)}};
        }
    }

    std::mt19937 m_random;
    int m_count = 0;
};

// A world is the set of resources that are alive. A destroyed pointer is NULL.
using World = std::set<std::string>;
using Worlds = std::set<World>;

struct Oracle {
    std::set<std::string> faults; // `leak STEP`, `null STEP`
    std::set<std::string> reached;

    Worlds run(const Sequence& steps, Worlds worlds, Worlds& leftLoop)
    {
        for (const Step& step : steps) {
            for (const World& world : std::exchange(worlds, {}))
                worlds.merge(run(step, world, leftLoop));
        }
        return worlds;
    }

    Worlds run(const Step& step, const World& world, Worlds& leftLoop)
    {
        reached.insert(step.id);
        return match(
            step.action, [&](const Call& made) { return runCall(step.id, made, world); },
            [&](const Choice& choice) {
                const auto* created = std::get_if<condition::Created>(&choice.when);
                const auto* missing = std::get_if<condition::NotCreated>(&choice.when);
                const bool holds = created ? world.contains(created->resource)
                                           : missing && !world.contains(missing->resource);
                Worlds after = run(holds ? choice.then : choice.otherwise, {world}, leftLoop);
                if (!created && !missing)
                    after.merge(run(choice.then, {world}, leftLoop));
                return after;
            },
            [&](const Loop& loop) {
                Worlds turning{world};
                Worlds left;
                for (int turn = 0; turn < loop.maxTurns; ++turn)
                    turning = run(loop.body, turning, left);
                left.merge(turning);
                return left;
            },
            [&](const Exit& exit) {
                if (exit.scope == ExitScope::Loop)
                    leftLoop.insert(world);
                else if (!world.empty())
                    faults.insert("leak " + step.id);
                return Worlds{};
            },
            [&](const auto&) { return Worlds{world}; });
    }

    Worlds runCall(const std::string& id, const Call& made, World world)
    {
        if (!std::ranges::all_of(made.guards, [&](auto& guard) { return world.contains(guard); }))
            return {world};
        if (made.binds.empty()) {
            const bool alive = world.contains(*resourceOf(made.arguments[0].value));
            if (!alive && made.destroys.empty())
                faults.insert("null " + id);
            world.erase(made.destroys);
            return {world};
        }
        if (world.erase(made.binds) > 0)
            faults.insert("leak " + id);
        World succeeded = world;
        succeeded.insert(made.binds);
        return {world, succeeded};
    }
};

std::set<std::string> faultsFoundIn(const Lifetimes& lifetimes)
{
    using enum LifeEventKind;
    std::set<std::string> found;
    for (const Lifetime& lifetime : lifetimes.resources) {
        for (const LifeEvent& event : lifetime.events) {
            if (event.kind == Leaked || event.kind == Overwritten)
                found.insert("leak " + event.step);
            else if (isFault(event.kind) || event.mayHaveFailed || event.mayBeSkipped)
                found.insert("null " + event.step);
        }
    }
    return found;
}

} // namespace

TEST_CASE("the analysis misses no leak and no use of NULL, and calls no live step unreachable")
{
    int faults = 0;
    for (unsigned seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        const Plan plan = planOf(RandomSteps(seed).body());
        Oracle oracle;
        Worlds unused;
        for (const World& world : oracle.run(plan.body, {World{}}, unused)) {
            if (!world.empty())
                oracle.faults.insert("leak ");
        }
        const Lifetimes lifetimes = lifetimesOf(plan);
        const std::set<std::string> found = faultsFoundIn(lifetimes);
        REQUIRE(std::ranges::includes(found, oracle.faults));
        for (const std::string& step : lifetimes.unreachable)
            REQUIRE_FALSE(oracle.reached.contains(step));
        faults += static_cast<int>(oracle.faults.size());
    }
    CHECK(faults > 100);
}
