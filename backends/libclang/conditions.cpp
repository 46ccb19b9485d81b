// The part of ExpressionLowering that reads conditions: null tests, assertions and loop bounds.
#include "backends/libclang/expressions.h"

namespace assay::libclang {
namespace {

using flow::TestKind;

// Only a condition that holds whenever the pointer is null can reject it.
TestKind withoutRejection(TestKind kind)
{
    return kind == TestKind::RejectsNull ? TestKind::ForNull : kind;
}

bool isComparison(CXBinaryOperatorKind kind)
{
    return kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_NE;
}

} // namespace

void ExpressionLowering::test(CXCursor condition, TestKind kind)
{
    condition = bare(condition);
    const std::vector<CXCursor> parts = childrenOf(condition);
    const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(condition);
    if (binary == CXBinaryOperator_LOr || binary == CXBinaryOperator_LAnd) {
        // An assertion of either of two things requires neither.
        const TestKind ofEither = kind == TestKind::Asserted ? TestKind::ForNull : kind;
        for (const CXCursor part : parts)
            test(part, binary == CXBinaryOperator_LOr ? ofEither : withoutRejection(kind));
    } else if (isComparison(binary)) {
        testComparison(condition, kind);
    } else if (clang_getCursorUnaryOperatorKind(condition) == CXUnaryOperator_LNot) {
        const CXCursor operand = bare(parts.front());
        if (operand.kind == CXCursor_DeclRefExpr)
            add(flow::Test{valueOf(operand), kind});
        else
            test(operand, withoutRejection(kind));
    } else if (const Slot value = valueOf(condition); value >= 0) {
        add(flow::Test{value, withoutRejection(kind)});
    }
}

void ExpressionLowering::testComparison(CXCursor comparison, TestKind kind)
{
    const std::vector<CXCursor> sides = childrenOf(comparison);
    const std::array values{valueOf(sides.front()), valueOf(sides.back())};
    const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(comparison);
    const bool isEqual = binary == CXBinaryOperator_EQ;
    for (const std::size_t side : {0U, 1U}) {
        const Slot other = values.at(1 - side);
        if (values.at(side) < 0)
            continue;
        if (kind == TestKind::Asserted || other == zeroSlot)
            add(flow::Test{values.at(side), isEqual ? kind : withoutRejection(kind)});
        if (!isEqual && binary != CXBinaryOperator_NE && other != zeroSlot)
            add(flow::Test{values.at(side), TestKind::Bounded});
        if (other < unknownSlot)
            matchAgainst(values.at(side), sides.at(1 - side), false);
    }
}

void ExpressionLowering::testInLoop(CXCursor condition)
{
    condition = bare(condition);
    const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(condition);
    const std::vector<CXCursor> sides = childrenOf(condition);
    if (binary == CXBinaryOperator_LAnd) {
        testInLoop(sides.front());
        testInLoop(sides.back());
        return;
    }
    const bool bounds = binary == CXBinaryOperator_LT || binary == CXBinaryOperator_LE;
    if (!bounds || bare(sides.front()).kind != CXCursor_DeclRefExpr ||
        canonicalTypeOf(sides.front()).kind == CXType_Pointer) {
        test(condition, TestKind::ForNull);
        return;
    }
    // In `i < n` the counter takes every value up to the bound, so what it indexes, the bound does.
    const Slot counter = valueOf(sides.front());
    const Slot bound = valueOf(sides.back());
    if (counter >= 0 && bound >= 0)
        add(flow::Copy{counter, bound});
}

} // namespace assay::libclang
