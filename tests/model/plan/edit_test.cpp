#include "model/plan/edit.h"
#include "tests/support/plan_builder.h"

#include <doctest/doctest.h>

using namespace assay;
using namespace assay::test;

namespace {

Step leaf(std::string id)
{
    return {std::move(id), Call{"work", {{"size", value::Null{}}}}};
}

Plan planWith(Sequence first, Sequence second, Sequence after = {})
{
    after.insert(after.begin(), when("test", condition::Created{"doc"}, first, second));
    return PlanBuilder().input("input", SliceKind::Bytes).body(after);
}

} // namespace

TEST_CASE("a step is inserted at each kind of gap")
{
    const auto insertedAt = [](const Position& at) {
        return applyEdits(planWith({leaf("a")}, {}), {edit::InsertStep{at, leaf("new")}});
    };
    CHECK(insertedAt({Anchor::Before, "a"}) == planWith({leaf("new"), leaf("a")}, {}));
    CHECK(insertedAt({Anchor::After, "a"}) == planWith({leaf("a"), leaf("new")}, {}));
    CHECK(insertedAt({Anchor::EndOfFirstChild, "test"}) == insertedAt({Anchor::After, "a"}));
    CHECK(insertedAt({Anchor::EndOfSecondChild, "test"}) == planWith({leaf("a")}, {leaf("new")}));
    CHECK(insertedAt({}) == planWith({leaf("a")}, {}, {leaf("new")}));
}

TEST_CASE("a step moves between sequences")
{
    CHECK(applyEdits(planWith({leaf("a")}, {leaf("b")}),
                     {edit::MoveStep{"a", {Anchor::After, "b"}}}) ==
          planWith({}, {leaf("b"), leaf("a")}));
}

TEST_CASE("an edit of something missing, or a move into itself, changes nothing")
{
    const Plan plan = planWith({leaf("a")}, {}, {leaf("b")});
    CHECK(applyEdits(plan, {edit::MoveStep{"test", {Anchor::After, "a"}},
                            edit::MoveStep{"a", {Anchor::Before, "a"}},
                            edit::MoveStep{"a", {Anchor::EndOfFirstChild, "b"}},
                            edit::InsertStep{{Anchor::Before, "ghost"}, leaf("c")},
                            edit::ReplaceStep{leaf("ghost")},
                            edit::Remove{{PlaceKind::Slice, "ghost"}}}) == plan);
}

TEST_CASE("declaring replaces by id, and removing an edge removes only that argument")
{
    const Slice text{"input", SliceKind::CString};
    const Plan plan =
        applyEdits(planWith({leaf("a")}, {}),
                   {edit::Declare{text}, edit::Remove{{PlaceKind::Step, "a", "size"}}});
    CHECK(plan.slices == std::vector{text});
    CHECK(plan.step("a")->call()->arguments.empty());
}
