#include "engine/edit/arrange.h"
#include "model/format/plan_file.h"
#include "model/plan/outline.h"
#include "tests/engine/edit/outline_text.h"
#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("a run of siblings is wrapped, and unwrapping undoes it")
{
    const Plan plan = planAround({use("a"), use("b"), use("c")});
    const Edited wrapped = wrapInLoop(plan, {"c", "a"});
    CHECK(idsOf(wrapped.plan.body) == "parse repeat{a b c} release");
    CHECK(unwrap(wrapped.plan, wrapped.made.id) == plan);
    CHECK(idsOf(wrapInChoice(plan, {"b"}, sometimes()).plan.body) ==
          "parse a check{b}{} c release");
}

TEST_CASE("moving down passes through both arms and out, and moving up comes back")
{
    Plan plan = moveInto(planOf({use("a"), when("if", sometimes(), {use("b")})}), "a");
    for (const std::string expected :
         {"if{a b}{}", "if{b a}{}", "if{b}{a}", "if{b}{} a", "if{b}{} a"}) {
        CHECK(idsOf(plan.body) == expected);
        plan = moveDown(plan, "a");
    }
    plan = moveTo(plan, "a", {Anchor::EndOfSecondChild, "if"});
    for (const std::string expected : {"if{b a}{}", "if{a b}{}", "a if{b}{}", "a if{b}{}"}) {
        plan = moveUp(plan, "a");
        CHECK(idsOf(plan.body) == expected);
    }
}

TEST_CASE("an exit leaves the loop that it is added to, or else the harness")
{
    const Edited looped = addLoop(planAround({}), {Anchor::After, "parse"});
    const Position inside = positionFor(looped.plan, looped.made);
    CHECK(lineOf(addExit(looped.plan, inside).plan, "leave") == "leave the loop");
    CHECK(lineOf(addExit(looped.plan, {}).plan, "leave") == "leave the harness");
}

TEST_CASE("nesting stops at the depth that a plan file can hold")
{
    Plan plan = planAround({use()});
    for (int depth = 0; depth < maxPlanDepth + 2; ++depth)
        plan = wrapInLoop(plan, {"use"}).plan;
    CHECK(nestingOf(plan.body) == maxPlanDepth);
    CHECK(parsePlan(planToJson(plan), "deep") == plan);
}
