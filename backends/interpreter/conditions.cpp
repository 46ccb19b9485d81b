#include "backends/emitters/c/memory_use.h"
#include "backends/interpreter/lowering.h"
#include "model/match.h"

#include <algorithm>

namespace assay::interpreter {
namespace {

constexpr Word unequal = ORDER_LESS | ORDER_GREATER | ORDER_NONE;

Word ordersOf(Comparison comparison)
{
    switch (comparison) {
    case Comparison::Equal:
        return ORDER_EQUAL;
    case Comparison::NotEqual:
        return unequal;
    case Comparison::Less:
        return ORDER_LESS;
    case Comparison::LessOrEqual:
        return ORDER_LESS | ORDER_EQUAL;
    case Comparison::Greater:
        return ORDER_GREATER;
    default:
        return ORDER_GREATER | ORDER_EQUAL;
    }
}

Word comparing(Lowering& lowering, Word left, Word orders, Word right, const Shape& shape)
{
    return lowering.code.add(code_value{.kind = VALUE_COMPARISON,
                                        .number = orders,
                                        .list = lowering.code.addList({left, right}),
                                        .shape = shape});
}

Word withZero(Lowering& lowering, Word value, Word orders)
{
    return comparing(lowering, value, orders, lowering.values.literal(0).node, signedShape);
}

Word narrowed(Lowering& lowering, Word value, const Shape& shape)
{
    return lowering.code.add(code_value{.kind = VALUE_NARROWED, .operand = value, .shape = shape});
}

// As in a harness, -1 beside an unsigned number is the greatest of its type.
void fitLiteral(Lowering& lowering, Operand& literal, const Operand& other)
{
    if (literal.literal && *literal.literal < 0 && !other.shape.is_signed &&
        other.shape.type_class == CLASS_WHOLE)
        literal.node = narrowed(lowering, literal.node, other.shape);
}

bool isWideAndUnsigned(const Operand& operand)
{
    return operand.literal || (!operand.shape.is_signed && operand.shape.size == sizeof(Word));
}

Word lowerComparison(Lowering& lowering, const condition::Compare& compare)
{
    Operand left = lowering.values.lower(compare.left);
    Operand right = lowering.values.lower(compare.right);
    Shape shape = signedShape;
    if (left.shape.type_class == CLASS_REAL || right.shape.type_class == CLASS_REAL) {
        shape = realShape;
    } else {
        fitLiteral(lowering, right, left);
        fitLiteral(lowering, left, right);
        if (isWideAndUnsigned(left) && isWideAndUnsigned(right) && !(left.literal && right.literal))
            shape = unsignedShape;
    }
    return comparing(lowering, lowering.values.converted(left, shape), ordersOf(compare.comparison),
                     lowering.values.converted(right, shape), shape);
}

} // namespace

Word lowerCondition(Lowering& lowering, const Condition& condition)
{
    return match(
        condition,
        [&](const condition::Created& each) { return lowerCreated(lowering, each.resource); },
        [&](const condition::NotCreated& each) {
            return withZero(lowering, lowerCreated(lowering, each.resource), ORDER_EQUAL);
        },
        [&](const condition::Compare& each) { return lowerComparison(lowering, each); },
        [&](const condition::Sometimes& each) {
            return lowering.code.add(
                code_value{.kind = VALUE_SOMETIMES,
                           .number = each.salt,
                           .count = static_cast<Word>(std::max(1, each.oneIn))});
        });
}

Word lowerCreated(Lowering& lowering, const std::string& resource)
{
    const Resource& declared = required(lowering.plan.resource(resource), resource);
    const Variable variable = lowering.variables.resource(resource);
    std::vector<Word> tests;
    if (declared.storage != Storage::Handle && declared.storage != Storage::Out)
        tests.push_back(
            lowering.code.add(code_value{.kind = VALUE_CREATED, .variable = variable.number}));
    if (source::isHeldByPointer(declared))
        tests.push_back(lowering.values.contentOf(variable).node);
    return allOf(lowering, tests);
}

Word lowerSuccess(Lowering& lowering, const Operand& result, Failure failure)
{
    const Word zero = lowering.values.literal(0).node;
    const bool isReal = result.shape.type_class == CLASS_REAL;
    const Shape shape = isReal ? realShape : signedShape;
    if (failure != Failure::Negative)
        return comparing(lowering, result.node, failure == Failure::NonZero ? ORDER_EQUAL : unequal,
                         zero, shape);
    const Shape asSigned{CLASS_WHOLE, std::max<Word>(result.shape.size, sizeof(int)), 1};
    return comparing(lowering, isReal ? result.node : narrowed(lowering, result.node, asSigned),
                     ORDER_GREATER | ORDER_EQUAL, zero, shape);
}

Word allOf(Lowering& lowering, const std::vector<Word>& tests)
{
    return lowering.code.add(code_value{.kind = VALUE_ALL, .list = lowering.code.addList(tests)});
}

} // namespace assay::interpreter
