#include "tests/engine/static_gates/gate_checks.h"

using namespace assay;
using namespace assay::test;
using enum Severity;

TEST_CASE("raw code warns, and blocks if its step is gone")
{
    Plan plan = planAround({});
    plan.rawBlocks = {{"setup", RawPosition::Before, "parse", "srand(1);"}};
    checkCured(plan, "S0.RAW_BLOCK", Warn);
    plan.rawBlocks[0].step = "ghost";
    checkCured(plan, "S0.UNKNOWN_ANCHOR");
}

TEST_CASE("a plan must do some work, unless it calls a program's entry point")
{
    raised(planOf({}), "S3.EMPTY");
    raised(planOf({call("count", "tree_count", {value::Null{}})}), "S3.NO_WORK");
    Plan plan = PlanBuilder();
    plan.appEntry = AppEntry{"run"};
    raised(plan, "S3.APP_ENTRY", Info);
    raised(plan, "S5.APP_CHANNEL", Info);
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("a call says what it creates or destroys, and has a known role")
{
    const Plan unnamed = planOf({parse(), call("release", "tree_free", {doc})});
    checkCured(unnamed, "S3.DESTROY_NO_TARGET");
    mended(planAround(
               {call("make", "tree_new", {}).binds("kid"), release("drop", "kid").destroys("doc")}),
           "S3.DESTROY_NO_TARGET");
    CHECK(mended(unnamed, "S1.LEAK").body.size() == 2);
    mended(planOf({call("parse", "tree_parse", {input})}), "S3.CREATE_NO_BIND", Warn);
    Plan plan = planAround({});
    plan.functions["tree_free"].role = Lenient<Role>::parse("smash");
    checkCured(plan, "S3.BAD_ROLE");
}

TEST_CASE("ids are unique, exits and loops make sense, and every step can run")
{
    checkCured(planAround({use(), use()}), "S3.DUPLICATE_ID");
    Plan plan = planAround({});
    plan.resources.push_back(plan.resources[0]);
    checkCured(plan, "S3.DUPLICATE_ID");
    checkCured(planOf({parse(), release(), leave("out", ExitScope::Loop)}), "S3.EXIT_OUTSIDE_LOOP");
    checkCured(planAround({loop("never", 0, {use()})}), "S3.NO_TURNS");
    checkCured(planOf({parse(), release(), leave("out", ExitScope::Harness), use()}),
               "S3.UNREACHABLE", Warn);
}

TEST_CASE("only public and standard headers may be called into")
{
    Plan plan = planAround({use()});
    plan.target.publicHeaders = {"/usr/include/sample.h"};
    CHECK(faultsOf(plan) == "");
    plan.functions["tree_count"].header = "private.h";
    checkCured(plan, "S4.NON_PUBLIC_HEADER", Warn);
    plan.functions["tree_count"].contract.learn({claim::Internal{}});
    checkCured(plan, "S4.INTERNAL");
    plan.target.publicHeaders.clear();
    raised(plan, "S4.NO_PUBLIC_SET", Info);
}

TEST_CASE("some input must reach a call")
{
    Plan plan = planOf({call("parse", "tree_parse", {value::Text{"[]"}}).binds("doc"), release()});
    checkCured(plan, "S5.INPUT_NOT_CONSUMED");
    checkCured(mended(plan, "S5.UNUSED_SLICE", Warn), "S5.NO_INPUT");
}

TEST_CASE("input reaches a call through a cursor, or a field of something that is passed later")
{
    Plan plan = planOf(
        {call("go", "stream", {value::ScratchAddress{"next"}, value::ScratchAddress{"left"}})});
    plan.scratch = {{.id = "next", .kind = ScratchKind::Pointer, .startsFrom = "input"},
                    {.id = "left", .kind = ScratchKind::Size, .startsFrom = "input"}};
    CHECK(faultsOf(plan) == "");

    plan = planOf({Step{"set", Assign{{"in", "next"}, input}},
                   call("run", "reader_run", {value::Resource{"in"}, value::Out{}})});
    plan.resources = {{"in", typeFromSpelling("struct reader"), Storage::Inline}};
    CHECK(faultsOf(plan) == "");
    std::swap(plan.body[0], plan.body[1]);
    CHECK(faultsOf(plan) == "S5.INPUT_NOT_CONSUMED");
}

TEST_CASE("the input must be possible to cut as the slices say")
{
    const auto planWith = [](const Slice& second) {
        Plan plan = planAround({when("long", condition::Compare{value::LengthOf{"more"}}, {})});
        plan.slices.push_back(second);
        return plan;
    };
    checkCured(planWith({.id = "more", .remainder = true}), "S5.MULTIPLE_REMAINDERS");
    checkCured(planWith({.id = "more", .maxLength = 4}), "S5.STARVED_SLICE", Warn);
    mended(planWith({.id = "more"}), "S5.BAD_LENGTH");
    mended(planWith({"more", Lenient<SliceKind>::parse("u128")}), "S5.BAD_SLICE_KIND");
    raised(planWith({"more", SliceKind::U8}), "S5.BAD_SELECTOR");
    mended(planAround({call("use", "tree_depth", {doc, value::Bounded{"input", 1, 9}})}),
           "S5.BAD_SELECTOR");
}
