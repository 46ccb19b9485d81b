#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;
using enum Severity;

TEST_CASE("a plan that creates, uses and destroys raises nothing at all")
{
    const Plan plan = planAround({use()});
    CHECK(violationsOf(plan).empty());
    for (const GateResult& result : validate(plan)) {
        CHECK(result.outcome() ==
              (result.gate == Gate::S0 ? Outcome::NotApplicable : Outcome::Pass));
        CHECK(result.evidence().empty() == (result.gate == Gate::S0));
    }
}

TEST_CASE("an undeclared resource is declared from its creator, or forgotten")
{
    Plan plan = planAround({});
    plan.resources.clear();
    checkCured(plan, "S1.UNKNOWN_RESOURCE");
    checkCured(planAround({use().guardedBy("ghost")}), "S1.UNKNOWN_RESOURCE");
}

TEST_CASE("a step before the creator is moved after it")
{
    checkCured(planOf({use(), parse(), release()}), "S1.USE_BEFORE_CREATE");
    checkCured(planOf({release(), parse()}), "S1.DESTROY_BEFORE_CREATE");
}

TEST_CASE("a guard does not excuse a use after destroy, and the edge is named")
{
    const Plan plan = planOf({parse(), release(), use()});
    CHECK(raised(plan, "S1.USE_AFTER_DESTROY").place == Place{PlaceKind::Step, "use", "tree"});
    checkCured(plan, "S1.USE_AFTER_DESTROY");
}

TEST_CASE("setting or testing a field uses the resource")
{
    const value::Field field{"doc", "size"};
    mended(planOf({parse(), release(), when("big", condition::Compare{field}, {})}),
           "S1.USE_AFTER_DESTROY");
    checkCured(planAround({Step{"set", Assign{field, value::Number{"1"}}}}), "S6.UNCHECKED_ERROR");
}

TEST_CASE("destroying twice is blocked, unless it is a second stage or the pointer was cleared")
{
    Plan plan = planAround({release("first")});
    CHECK(faultsOf(plan) == "S1.USE_AFTER_DESTROY S1.DOUBLE_DESTROY");
    checkCured(plan, "S1.DOUBLE_DESTROY");

    plan.functions["tree_close"] =
        function("void", "tree_close", {{"struct tree *", "tree"}}, Role::Destroy);
    plan.body[1].call()->function = "tree_close";
    raised(plan, "S1.TWO_PHASE_TEARDOWN", Info);
    CHECK(faultsOf(plan) == "");

    plan.functions["tree_close"].parameters[0].type = typeFromSpelling("struct tree **");
    mended(plan, "S1.REDUNDANT_DESTROY", Info);
}

TEST_CASE("creating over a live resource gets a release in between")
{
    checkCured(planAround({parse("again")}), "S1.DOUBLE_CREATE");
}

TEST_CASE("a leak blocks only when leaks are detected and ownership is no guess")
{
    Plan plan = planOf({parse()});
    CHECK(raised(plan, "S1.LEAK").place == Place{PlaceKind::Resource, "doc"});
    checkCured(plan, "S1.LEAK");
    raised(withSource(plan, "tree_parse", FactSource::Guessed), "S1.LEAK", Warn);
    plan.knobs.detectLeaks = false;
    raised(plan, "S1.LEAK", Warn);
}

TEST_CASE("a releaser that only the contract names is declared by the fix")
{
    Plan plan = planAround({call("print", "tree_print", {doc}).binds("text").guardedBy("doc")});
    plan.functions.erase("free");
    checkCured(plan, "S1.LEAK");
}

TEST_CASE("an object of the harness's leaks only if its initialiser fills it")
{
    Plan plan = planAround({call("init", "reader_init", {value::Resource{"in"}}).binds("in")});
    checkCured(plan, "S1.LEAK");
    plan.functions["reader_init"].contract = {};
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("with no fact of ownership, an owner or a bulk call is taken to free a resource")
{
    Plan plan = planAround({call("print", "tree_print", {doc}).binds("text").guardedBy("doc")});
    plan.functions["tree_print"].contract = {};
    raised(plan, "S1.FREED_WITH_OWNER", Info);
    CHECK(faultsOf(plan) == "");

    const Function cleanup = function("void", "tree_cleanup", {}, Role::Destroy);
    plan = planOf({parse(), CallBuilder("all", cleanup, {})});
    plan.functions[cleanup.symbol] = cleanup;
    plan.functions["tree_parse"].contract.facts.pop_back();
    raised(plan, "S1.FREED_IN_BULK", Info);
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("a borrowed resource may be rebound, must not be destroyed, and dies with its owner")
{
    const Step borrow = call("borrow", "tree_child", {doc}).binds("kid").guardedBy("doc");
    const Step next =
        call("next", "tree_child", {value::Resource{"kid"}}).binds("kid").guardedBy("kid");
    CHECK(faultsOf(planAround({borrow, loop("walk", 9, {next, use("use", "kid")})})) == "");
    checkCured(planAround({borrow, release("drop", "kid")}), "S1.DESTROY_BORROWED");

    const Plan late = planOf({parse(), borrow, next, release(), use("use", "kid")});
    checkCured(late, "S1.USE_AFTER_DESTROY");
    raised(withSource(late, "tree_child", FactSource::Guessed), "S1.USE_AFTER_DESTROY", Warn);
}

TEST_CASE("handing a resource over ends the caller's ownership")
{
    const Step make = call("make", "tree_new", {}).binds("kid").guardedBy("doc");
    const Step attach =
        call("attach", "tree_attach", {doc, value::Resource{"kid"}}).guardedBy("kid");
    CHECK(faultsOf(planAround({make, attach, use("use", "kid")})) == "");
    checkCured(planAround({make, attach, release("drop", "kid")}), "S2.DOUBLE_FREE_OWNERSHIP");
    checkCured(planOf({parse(), make, attach, release(), use("use", "kid")}),
               "S1.USE_AFTER_DESTROY");
}

TEST_CASE("using an object after destroying what it keeps a pointer to warns")
{
    const Value in = value::Resource{"in"};
    const Plan plan =
        planOf({call("init", "reader_init", {in}).binds("in"), parse(),
                call("watch", "reader_watch", {in, doc}).guardedBy("in").guardedBy("doc"),
                release(), call("run", "reader_run", {in, value::Out{}}).guardedBy("in"),
                call("end", "reader_end", {in}).destroys("in").guardedBy("in")});
    checkCured(plan, "S1.RETAINED_DESTROYED", Warn);
}

TEST_CASE("an owned result must be bound, and released by its own releaser")
{
    const Plan dropped = planAround({call("print", "tree_print", {doc}).guardedBy("doc")});
    checkCured(mended(dropped, "S1.RESULT_DROPPED"), "S1.LEAK");
    checkCured(
        mended(planAround({call("init", "reader_init", {value::Out{}})}), "S1.RESULT_DROPPED"),
        "S1.LEAK");
    checkCured(planOf({parse(), call("wrong", "free", {doc}).destroys("doc")}),
               "S1.WRONG_RELEASER");
}

TEST_CASE("binding the result of a query warns, and a resource that nothing creates is noted")
{
    Plan plan = planAround({});
    plan.functions["tree_parse"].role = Role::Query;
    plan.functions["tree_parse"].contract = {};
    checkCured(plan, "S1.BIND_NON_CREATE", Warn);

    plan = planAround({});
    plan.resources.push_back({"spare", typeFromSpelling("struct tree *")});
    checkCured(plan, "S1.UNUSED_RESOURCE", Info);
}

TEST_CASE("the branch markers of a flat lifted plan keep its arms apart")
{
    Plan plan = planAround({release("first")});
    plan.body[1].call()->markers = {"__branch:1"};
    plan.body[2].call()->markers = {"__branch:2"};
    CHECK(faultsOf(plan) == "");
}
