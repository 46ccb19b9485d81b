#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;
using enum Severity;

namespace {

const Value kid = value::Resource{"kid"};
const Value node = value::Resource{"node"};

Step makeKid()
{
    return call("make", "tree_new", {}).binds("kid").guardedBy("doc");
}

CallBuilder attach()
{
    return call("attach", "tree_attach", {doc, kid}).guardedBy("kid");
}

Plan takingOnSuccess(Plan plan)
{
    Function& taker = plan.functions["tree_attach"];
    taker.returns = typeFromSpelling("int");
    taker.contract.facts = {{claim::Has{"child", Property::TakenOnSuccess}},
                            {claim::FailsWith{Failure::NonZero}}};
    return plan;
}

Plan declaring(Plan plan, const Function& function)
{
    plan.functions[function.key()] = function;
    return plan;
}

Plan withNode(Plan plan)
{
    if (!plan.resource("node"))
        plan.resources.push_back({"node", typeFromSpelling("struct tree *")});
    return plan;
}

// Each optional step makes a tree, borrows from it, and releases it.
Plan widePlan(int steps, bool inLoop)
{
    Sequence body;
    for (int each = 0; each < steps; ++each) {
        const std::string own = "own" + std::to_string(each);
        const std::string lent = "lent" + std::to_string(each);
        const Step both = call("both_" + own, "tree_count", {doc}).guardedBy(own);
        body.push_back(optionalStep(
            "some_" + own,
            {call("make_" + own, "tree_new", {}).binds(own).guardedBy("doc"), both,
             call("borrow_" + own, "tree_child", {value::Resource{own}}).binds(lent).guardedBy(own),
             Step(use("use_" + lent, lent).guardedBy(own)), release("drop_" + own, own)}));
    }
    return planAround(inLoop ? Sequence{loop("each", 9, body)} : body);
}

} // namespace

TEST_CASE("a guarded release is right after a call that hands over, and a bare use is not")
{
    const Step given = attach().handsOver("kid");
    const Plan plan = planAround({makeKid(), given, release("drop", "kid")});
    CHECK(faultsOf(plan) == "");
    CHECK(faultsOf(takingOnSuccess(plan)) == "");
    raised(planAround({makeKid(), given, call("late", "tree_count", {kid})}),
           "S1.USE_AFTER_DESTROY");
    checkCured(planAround({use().handsOver("doc")}), "S1.NOT_TAKEN");
}

TEST_CASE("what is taken only on success is released only after a failure")
{
    raised(takingOnSuccess(planAround({makeKid(), attach()})), "S1.LEAK");
    checkCured(takingOnSuccess(planAround({makeKid(), attach(), release("drop", "kid")})),
               "S2.DOUBLE_FREE_OWNERSHIP");
    const condition::Compare failed{value::ResultOf{"attach"}, Comparison::NotEqual,
                                    value::Number{"0"}};
    CHECK(faultsOf(takingOnSuccess(planAround(
              {makeKid(), attach(), when("failed", failed, {release("drop", "kid")})}))) == "");
}

TEST_CASE("one call can end several resources, and must name each")
{
    const Function both = function(
        "void", "tree_free_both", {{"struct tree *", "a"}, {"struct tree *", "b"}}, Role::Destroy,
        {claim::Has{"a", Property::Released}, claim::Has{"b", Property::Released}});
    const auto planEnding = [&](const Sequence& after) {
        Sequence steps{parse(), makeKid()};
        steps.insert(steps.end(), after.begin(), after.end());
        Plan plan = declaring(planOf(steps), both);
        for (const char* creator : {"tree_parse", "tree_new"})
            plan.functions[creator].contract.facts = {{claim::ReturnsOwned{}}};
        return plan;
    };
    CallBuilder end = CallBuilder("end", both, {doc, kid}).destroys("doc").guardedBy("doc");
    checkCured(planEnding({end}), "S3.DESTROY_NO_TARGET");
    raised(planEnding({end.alsoDestroys("kid"), use("late", "kid")}), "S1.USE_AFTER_DESTROY");
}

TEST_CASE("an added reference is bound, and dropped once")
{
    const Function retain = function("void", "tree_ref", {{"struct tree *", "tree"}}, Role::Consume,
                                     {claim::Has{"tree", Property::Referenced}});
    const auto planWith = [&](const Sequence& steps) {
        Plan plan = withNode(declaring(planAround({}), retain));
        plan.body.insert(plan.body.begin() + 1, steps.begin(), steps.end());
        return plan;
    };
    CallBuilder counted = CallBuilder("ref", retain, {doc}).guardedBy("doc");
    raised(planWith({counted}), "S1.RESULT_DROPPED");
    checkCured(planWith({counted.binds("node")}), "S1.LEAK");
}

TEST_CASE("a walk from a copied pointer keeps its first owner")
{
    const Step start = putStep("start", node, doc);
    const Step next = call("next", "tree_child", {node}).binds("node").guardedBy("node");
    const Step walk = loop("walk", 9, {use("visit", "node"), next});
    CHECK(faultsOf(planAround({start, walk})) == "");
    raised(planOf({parse(), start, walk, release(), use("late", "node")}), "S1.USE_AFTER_DESTROY");
    checkCured(withNode(planAround({start, release("drop", "node")})), "S1.DESTROY_BORROWED");
    checkCured(withNode(planAround({start, call("bare", "tree_count", {node})})),
               "S6.UNCHECKED_ERROR", Warn);
}

TEST_CASE("a put must not lose an owned handle, nor set what cannot be set")
{
    raised(planOf({parse(), putStep("lose", doc, value::Null{})}), "S1.DOUBLE_CREATE");
    checkCured(planAround({putStep("set", input, value::Null{})}), "S3.BAD_PUT");
}

TEST_CASE("a call that runs once binds nothing")
{
    checkCured(planOf({parse().once(), release()}), "S3.ONCE_BINDS");
    CHECK(faultsOf(planAround({call("start", "tree_log", {value::Text{"a"}}).once()})) == "");
}

TEST_CASE("a step is certain only if its odds are one in one, or its loop has a turn")
{
    CHECK(faultsOf(planOf({parse(), optionalStep("some", {release()}, 1)})) == "");
    raised(planOf({parse(), optionalStep("some", {release()}, 2)}), "S1.LEAK");
    checkCured(planAround({optionalStep("some", {use()}, 0)}), "S3.BAD_ODDS");

    const auto turning = [](Value turns) {
        return planOf({parse(), Step{"each", Loop{1, {release()}, std::move(turns)}}});
    };
    CHECK(faultsOf(turning(value::Number{"1"})) == "");
    raised(turning(value::LengthOf{"input"}), "S1.LEAK");
}

TEST_CASE("a pointer that an earlier turn borrowed is stale when its renewal is skipped")
{
    const Step borrow = call("borrow", "tree_child", {doc}).binds("kid").guardedBy("doc");
    const auto planUsing = [&](const Step& user) {
        return planOf({loop("each", 3, {parse(), borrow, user, release()})});
    };
    raised(planUsing(use("use", "kid")), "S1.USE_AFTER_DESTROY");
    CHECK(faultsOf(planUsing(use("use", "kid").guardedBy("doc"))) == "");
}

TEST_CASE("an object remembers each pointer that it keeps, beyond the step that made it")
{
    const Value in = value::Resource{"in"};
    const Step watch = call("watch", "reader_watch", {in, kid}).guardedBy("in").guardedBy("kid");
    raised(planAround({call("init", "reader_init", {in}).binds("in"),
                       optionalStep("some", {makeKid(), watch, release("drop", "kid")}),
                       call("run", "reader_run", {in, value::Out{}}).guardedBy("in"),
                       call("end", "reader_end", {in}).destroys("in").guardedBy("in")}),
           "S1.RETAINED_DESTROYED", Warn);
}

TEST_CASE("four hundred resources raise no false alarm, and one fault among them is found")
{
    CHECK(faultsOf(widePlan(200, true)) == "");
    Plan plan = widePlan(200, false);
    CHECK(faultsOf(plan) == "");
    std::get<Choice>(plan.body[190].action).then.pop_back();
    CHECK(faultsOf(plan) == "S1.LEAK");
}
