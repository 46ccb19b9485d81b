#include "engine/edit/describe.h"
#include "engine/edit/difference.h"
#include "tests/engine/static_gates/gate_checks.h"
#include "tests/support/plans_to_draw.h"

using namespace assay;
using namespace assay::test;

namespace {

std::string marksOf(const DifferenceSection& section)
{
    std::string marks;
    for (const DifferenceRow& row : section.rows)
        marks += "=~+-"[static_cast<int>(row.change)];
    return marks;
}

} // namespace

TEST_CASE("a difference aligns what is the same, changed, added and removed")
{
    const Plan left = planAround({use(), call("log", "tree_log", {value::Text{"a"}})});
    Plan right = planAround({call("log", "tree_log", {value::Text{"b"}}), loop("again", 2, {})});
    right.slices[0].kind = SliceKind::Bytes;
    const auto sections = differenceOf(left, right);
    CHECK(marksOf(sections.at(0)) == "=-~+=");
    CHECK(marksOf(sections.at(1)) == "~");
    CHECK(inWords(sections.at(1).rows[0].right->text) == "input: bytes, the rest of the input");
}

TEST_CASE("a plan does not differ from itself")
{
    for (const DifferenceSection& section : differenceOf(planAround({use()}), planAround({use()})))
        CHECK(marksOf(section) == std::string(section.rows.size(), '='));
}

TEST_CASE("a description is one line, whatever a literal holds")
{
    CHECK(inWords(describe(Value(value::Text{"a\nb\r"}))) == R"("a\nb\x0d")");
    CHECK(inWords(describe(when("if", sometimes(), {use()}))) == "if length of input > 9");
}

TEST_CASE("a change to a stub, a draw, a limit or a handover shows as one changed row")
{
    const std::vector<std::function<void(Plan&)>> changes{
        [](Plan& plan) { plan.stubs.front().returnsCount = false; },
        [](Plan& plan) { plan.slices.back().salt = 9; },
        [](Plan& plan) { plan.slices.back().sparse = true; },
        [](Plan& plan) { plan.scratch.front().kind = ScratchKind::Stream; },
        [](Plan& plan) { plan.body.front().call()->once = false; },
        [](Plan& plan) { plan.body.front().call()->handsOver = {"doc"}; },
        [](Plan& plan) { plan.body.front().call()->alsoDestroys = {"doc"}; },
        [](Plan& plan) { std::get<Attempt>(plan.body.back().action).jumpBuffer = value::Null{}; }};
    for (const auto& change : changes) {
        Plan changed = feedingPlan();
        change(changed);
        std::ptrdiff_t rows = 0;
        for (const DifferenceSection& section : differenceOf(feedingPlan(), changed))
            rows += std::ranges::count(section.rows, RowChange::Changed, &DifferenceRow::change);
        CHECK(rows == 1);
    }
}
