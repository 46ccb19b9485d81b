#include "engine/edit/describe.h"
#include "engine/edit/difference.h"
#include "tests/engine/static_gates/gate_checks.h"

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
