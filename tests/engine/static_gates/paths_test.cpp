#include "engine/static_gates/lifetimes.h"
#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;
using enum Severity;

namespace {

Step bareUse(const std::string& tree = "doc")
{
    return call("use", "tree_count", {value::Resource{tree}});
}

Step stop()
{
    return leave("stop", ExitScope::Harness);
}

std::vector<LifeEventKind> kindsOf(const Lifetime& lifetime)
{
    std::vector<LifeEventKind> kinds;
    for (const LifeEvent& event : lifetime.events)
        kinds.push_back(event.kind);
    return kinds;
}

} // namespace

TEST_CASE("a leak on an early exit is placed at the exit")
{
    const Plan plan = planAround({when("early", sometimes(), {stop()})});
    CHECK(raised(plan, "S1.LEAK").place == Place{PlaceKind::Step, "stop"});
    checkCured(plan, "S1.LEAK");
}

TEST_CASE("an early exit on failure makes later guards needless")
{
    checkCured(planAround({bareUse()}), "S6.UNCHECKED_ERROR");
    checkCured(planAround({bareUse()}), "S1.UNCHECKED_ALLOCATION", Info);
    for (const Condition& failed : std::vector<Condition>{
             condition::NotCreated{"doc"},
             condition::Compare{doc, Comparison::Equal, value::Null{}},
             condition::Compare{value::Null{}, Comparison::Equal, value::ResultOf{"parse"}}})
        CHECK(violationsOf(planAround({when("failed", failed, {stop()}), bareUse()})).empty());
}

TEST_CASE("a test of the creator's result counts only if it rules out every failure")
{
    const auto planTesting = [](Comparison comparison, const std::string& number) {
        const Value made = value::Resource{"made"};
        const condition::Compare test{value::ResultOf{"open"}, comparison, value::Number{number}};
        return planOf({parse(), release(),
                       call("open", "tree_open", {made, value::Text{"a"}}).binds("made"),
                       when("failed", test, {stop()}), bareUse("made"), release("drop", "made")});
    };
    CHECK(faultsOf(planTesting(Comparison::Less, "0")) == "");
    CHECK(faultsOf(planTesting(Comparison::Equal, "-1")) == "S6.UNCHECKED_ERROR");
    CHECK(faultsOf(planTesting(Comparison::NotEqual, "0")) == "S1.LEAK");
}

TEST_CASE("a loop must destroy what it creates, and must not destroy what it did not")
{
    checkCured(planOf({loop("each", 4, {parse(), use()})}), "S1.DOUBLE_CREATE");
    CHECK(faultsOf(planOf({loop("once", 1, {parse()}), release()})) == "");
    checkCured(planOf({parse(), loop("each", 4, {use(), release()})}), "S1.USE_AFTER_DESTROY");
    CHECK(faultsOf(planOf(
              {loop("each", 4, {when("some", sometimes(), {parse()}), use(), release()})})) == "");
}

TEST_CASE("leaving a loop early skips its release, unless a guarded one follows")
{
    const Step done = when("done", sometimes(), {leave("break", ExitScope::Loop)});
    checkCured(planOf({loop("each", 4, {parse(), done, release()})}), "S1.LEAK");
}

TEST_CASE("what happens on one arm counts after the choice, and not on the other arm")
{
    const Step destroyOnOneArm = when("some", sometimes(), {release("early")});
    checkCured(planAround({destroyOnOneArm, use()}), "S1.USE_AFTER_DESTROY");
    CHECK(faultsOf(planOf(
              {parse(), when("some", sometimes(), {release("early")}, {use(), release()})})) == "");
    checkCured(planOf({when("some", sometimes(), {parse()}), bareUse(), release()}),
               "S1.USE_BEFORE_CREATE");
    CHECK(faultsOf(planAround({when("failed", condition::NotCreated{"doc"}, {parse("retry")})})) ==
          "");
}

TEST_CASE("a test of one resource speaks for those that were made under it")
{
    const Step make = call("make", "tree_new", {}).binds("kid").guardedBy("doc");
    const Step onlyKidGuarded = call("both", "tree_count", {doc}).guardedBy("kid");
    const Step noDoc = when("failed", condition::NotCreated{"doc"}, {stop()});
    CHECK(faultsOf(planAround({make, onlyKidGuarded, noDoc, release("drop", "kid")})) == "");
}

TEST_CASE("a creator that cannot fail can still be skipped")
{
    const Step make = call("make", "tree_new", {}).binds("kid").guardedBy("doc");
    Plan plan = planAround({make, bareUse("kid"), release("drop", "kid")});
    plan.functions["tree_new"].contract = {};
    checkCured(plan, "S6.UNCHECKED_SKIP", Warn);
    plan.body[2].call()->guards = {"doc"};
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("a guessed failure warns, and a nullable parameter needs no guard")
{
    Plan plan = planAround({bareUse()});
    raised(withSource(plan, "tree_parse", FactSource::Guessed), "S6.UNCHECKED_ERROR", Warn);
    plan.functions["tree_count"].contract.learn({claim::Has{"tree", Property::Nullable}});
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("thirty nested loops and two hundred choices are followed without listing their paths")
{
    Sequence body{parse(), use(), release()};
    for (int each = 0; each < 200; ++each)
        body.insert(body.begin() + 1, when("if" + std::to_string(each), sometimes(), {}));
    for (int depth = 0; depth < 30; ++depth)
        body = {loop("loop" + std::to_string(depth), 2, body)};
    CHECK(faultsOf(planOf(body)) == "");
}

TEST_CASE("a lifetime lists its events in the order of the plan")
{
    using enum LifeEventKind;
    const Plan plan =
        planOf({parse(), use(), when("early", sometimes(), {stop()}), release(), use("late")});
    const Lifetime lifetime = lifetimesOf(plan).resources.at(0);
    CHECK(kindsOf(lifetime) == std::vector{Born, Used, Leaked, Destroyed, UsedAfterDeath});
    CHECK(lifetime.events.back().ender == "release");
    CHECK(liveResourcesAt(plan, {Anchor::Before, "use"}).size() == 1);
    CHECK(liveResourcesAt(plan, {Anchor::Before, "late"}).empty());
}
