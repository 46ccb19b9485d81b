#include "engine/edit/arrange.h"
#include "engine/edit/clipboard.h"
#include "engine/edit/declare.h"
#include "engine/edit/facts.h"
#include "engine/edit/remove.h"
#include "engine/edit/rename.h"
#include "model/message/error.h"
#include "tests/engine/edit/outline_text.h"
#include "tests/engine/static_gates/gate_checks.h"
#include "tests/support/plans_to_draw.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("removing a call drops the declarations that only it used")
{
    const Plan plan = planCalling({"tree_parse", "tree_write", "tree_free"});
    CHECK(removePlaces(plan, {{PlaceKind::Step, "write"}}) ==
          planCalling({"tree_parse", "tree_free"}));
}

TEST_CASE("removing a destructor leaves its leak a fix")
{
    const Plan plan = planCalling({"stream", "reader_init", "reader_end"});
    checkCured(removePlaces(plan, {{PlaceKind::Step, "end"}}), "S1.LEAK");
}

TEST_CASE("removing a resource or slice leaves no reference to it")
{
    const Plan plan = planCalling({"tree_load", "tree_count", "tree_free"});
    const Plan noTree = removePlaces(plan, {{PlaceKind::Resource, "tree"}});
    CHECK(idsOf(noTree.body) == "count");
    CHECK(lineOf(noTree, "count") == "tree_count(NULL)");
    CHECK(lineOf(removePlaces(plan, {{PlaceKind::Slice, "input"}}), "load") ==
          "tree = tree_load(NULL, 0)");
    CHECK(lineOf(removePlaces(plan, {{PlaceKind::Step, "free", "tree"}}), "free") ==
          "tree_free(NULL)");
}

TEST_CASE("a rename reaches every reference, and refuses a bad or taken name")
{
    Plan plan = planCalling({"stream", "tree_load", "tree_free"});
    plan = renamePlace(plan, {PlaceKind::Slice, "input"}, "bytes").plan;
    plan = renamePlace(plan, {PlaceKind::Resource, "tree"}, "root").plan;
    plan = renamePlace(plan, {PlaceKind::Function, "tree_free"}, "tree_drop").plan;
    CHECK(lineOf(plan, "free") == "tree_drop(root), ending root, guarded by root");
    CHECK(faultsOf(plan) == "");
    for (const std::string name : {"", "2nd", "a b", "bytes"}) {
        CHECK(objectionToName(plan, {PlaceKind::Resource, "root"}, name));
        CHECK(renamePlace(plan, {PlaceKind::Resource, "root"}, name).plan == plan);
    }
}

TEST_CASE("an overridden fact is the user's, and replaces its rival")
{
    const claim::Has nullable{"tree", Property::Nullable};
    const Plan plan =
        overrideFact(planCalling({"tree_depth"}), {PlaceKind::Function, "tree_depth"}, nullable);
    const Contract& contract = plan.function("tree_depth")->contract;
    CHECK(contract.find(nullable)->source == FactSource::User);
    CHECK_FALSE(contract.has("tree", Property::NonNull));
    CHECK_FALSE(removeFact(plan, {PlaceKind::Function, "tree_depth"}, nullable)
                    .function("tree_depth")
                    ->contract.find(nullable));
}

TEST_CASE("pasted steps bring their declarations, and get fresh ids where they clash")
{
    const Plan plan = planCalling({"tree_parse", "tree_write", "tree_free"});
    const std::string copied = copySteps(plan, {"free", "parse", "write"});
    CHECK(pasteSteps(emptyPlan(plan.target), copied, {}).plan == plan);

    const Edited twice = pasteSteps(plan, copied, {});
    CHECK(lineOf(twice.plan, twice.made.id) == "tree_2 = tree_parse(input)");
    CHECK(faultsOf(twice.plan) == "");
    CHECK_THROWS_AS(pasteSteps(plan, "some prose", {}), Error);
}

TEST_CASE(
    "a duplicated step shares the resource that it uses, and a duplicated plan gets a new name")
{
    const Plan plan = duplicateSteps(planCalling({"tree_parse", "tree_count"}), {"count"}).plan;
    CHECK(lineOf(plan, "count_2") == lineOf(plan, "count"));
    CHECK(duplicatePlan(plan, {"sample_plan_copy"}).name == "sample_plan_copy_2");
}

TEST_CASE("pasted steps bring their stubs and the sources of their pieces")
{
    const Plan plan = feedingPlan();
    const Plan pasted = pasteSteps({}, copySteps(plan, {"hook", "guarded"}), {}).plan;
    CHECK(pasted.body == plan.body);
    CHECK(pasted.stubs == plan.stubs);
    CHECK(pasted.slices == plan.slices);

    const Plan twice = duplicateSteps(plan, {"hook", "guarded"}).plan;
    CHECK(twice.stubs == plan.stubs);
    CHECK(lineOf(twice, "feed_2") == "feed_bytes(piece_2, end of piece_2, turn of pieces_2)");
}

TEST_CASE("a copy of an optional step is taken independently of the original")
{
    const Plan plan = duplicateSteps(widePlan(1), {"maybe_0"}).plan;
    CHECK(lineOf(plan, "maybe_0") == "if one input in 8 (salt 1)");
    CHECK(lineOf(plan, "maybe_0_2") == "if one input in 8 (salt 3)");
    CHECK(faultsOf(plan) == "");
}

TEST_CASE("removing a part clears it from loops, advances, puts, pieces and stubs")
{
    const auto without = [](PlaceKind kind, const char* id) {
        return removePlaces(feedingPlan(), {{kind, id}});
    };
    CHECK(lineOf(without(PlaceKind::Slice, "rounds"), "pieces") == "repeat up to 64 times");
    CHECK(lineOf(without(PlaceKind::Slice, "stride"), "cut") == "advance piece by 0");
    CHECK(lineOf(without(PlaceKind::Step, "feed"), "keep") == "fed = 0");
    CHECK(lineOf(without(PlaceKind::Stub, "on_read"), "hook") == "feed_hook(NULL), once a process");
    CHECK(without(PlaceKind::Slice, "piece").step("cut") == nullptr);
    CHECK(without(PlaceKind::Scratch, "fed").step("keep") == nullptr);
    CHECK(without(PlaceKind::Slice, "text").stubs.front().source.empty());
    CHECK(lineOf(unwrap(feedingPlan(), "pieces"), "feed") == "feed_bytes(piece, end of piece, 0)");
}

TEST_CASE("a stub is renamed in the calls that take it")
{
    const Plan plan = renamePlace(feedingPlan(), {PlaceKind::Stub, "on_read"}, "reader").plan;
    CHECK(plan.stub("reader") != nullptr);
    CHECK(lineOf(plan, "hook") == "feed_hook(reader), once a process");
}
