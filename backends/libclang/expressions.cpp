#include "backends/libclang/expressions.h"

#include "backends/libclang/limits.h"
#include "backends/libclang/names.h"
#include "model/text/characters.h"

namespace assay::libclang {
namespace {

using flow::TestKind;

bool isPointer(CXCursor expression)
{
    const CXType type = canonicalTypeOf(expression);
    return type.kind == CXType_Pointer || isArray(type);
}

bool isLocal(CXCursor variable)
{
    return variable.kind == CXCursor_ParmDecl ||
           (variable.kind == CXCursor_VarDecl &&
            clang_Cursor_hasVarDeclGlobalStorage(variable) == 0);
}

Slot slotOfConstant(std::int64_t value)
{
    return value == 0 ? zeroSlot : value > 0 ? positiveSlot : negativeSlot;
}

bool isConstant(Slot slot)
{
    return slot == zeroSlot || slot == positiveSlot || slot == negativeSlot;
}

// The macros and enumerators that a constant expression is written with.
void collectNames(CXCursor constant, std::vector<std::string>& names)
{
    if (constant.kind == CXCursor_DeclRefExpr) {
        names.push_back(qualifiedNameOf(clang_getCursorReferenced(constant)));
    } else if (constant.kind == CXCursor_IntegerLiteral) {
        const std::string_view text = textFrom(constant);
        const auto end = std::ranges::find_if_not(text, isWordCharacter);
        if (end != text.begin() && std::isdigit(static_cast<unsigned char>(text.front())) == 0)
            names.emplace_back(text.begin(), end);
    }
    for (const CXCursor child : childrenOf(constant))
        collectNames(child, names);
}

} // namespace

std::string fieldKeyOf(CXCursor field)
{
    CXCursor record = clang_getCursorSemanticParent(field);
    while (clang_Cursor_isAnonymousRecordDecl(record) != 0)
        record = clang_getCursorSemanticParent(record);
    return spellingOf(canonicalTypeOf(record)) + "." + nameOf(field);
}

bool isAbort(CXCursor statement)
{
    statement = bare(statement);
    const std::vector<CXCursor> children = childrenOf(statement);
    if (statement.kind == CXCursor_CompoundStmt)
        return !children.empty() && isAbort(children.back());
    const std::string name = statement.kind == CXCursor_CallExpr ? nameOf(statement) : "";
    return name.starts_with("__assert") || name == "abort" || name == "exit";
}

ExpressionLowering::ExpressionLowering(Body& body, Definitions& definitions,
                                       std::function<void(CXCursor)> lowerStatement)
    : m_body(body), m_definitions(definitions), m_lowerStatement(std::move(lowerStatement))
{
}

Slot ExpressionLowering::temporary()
{
    return m_body.slots++;
}

Slot ExpressionLowering::slotOf(CXCursor variable)
{
    const auto [entry, isNew] = m_variables.try_emplace(clang_hashCursor(variable), m_body.slots);
    return isNew ? temporary() : entry->second;
}

Slot ExpressionLowering::merged(std::initializer_list<Slot> slots)
{
    const Slot result = temporary();
    for (const Slot slot : slots) {
        if (slot != unknownSlot)
            add(flow::Copy{result, slot});
    }
    return result;
}

Slot ExpressionLowering::offset(Slot pointer, Slot amount)
{
    const Slot result = temporary();
    add(flow::Offset{result, pointer, amount});
    return result;
}

void ExpressionLowering::declare(CXCursor variable)
{
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(initialiser) == 0)
        write({.variable = slotOf(variable)}, valueAs(canonicalTypeOf(variable), initialiser),
              initialiser);
    destroy(canonicalTypeOf(variable), unknownSlot);
}

ExpressionLowering::Location ExpressionLowering::locate(CXCursor expression)
{
    expression = bare(expression);
    const CXCursor referenced = clang_getCursorReferenced(expression);
    const std::vector<CXCursor> parts = childrenOf(expression);
    const bool refers = isReferenceToObject(clang_getCursorType(referenced));
    if (expression.kind == CXCursor_DeclRefExpr) {
        if (!isLocal(referenced))
            return {.pointer = staticSlot, .field = nameOf(referenced)};
        return refers ? Location{.pointer = slotOf(referenced)}
                      : Location{.variable = slotOf(referenced)};
    }
    if (expression.kind == CXCursor_MemberRefExpr) {
        Location member{.pointer = objectOf(expression), .field = fieldKeyOf(referenced)};
        if (!refers)
            return member;
        const Slot referred = temporary();
        add(flow::Load{referred, member.pointer, member.field});
        return {.pointer = referred};
    }
    if (expression.kind == CXCursor_CallExpr) {
        const Slot result = valueOf(expression);
        const bool isAddress = isReferenceToObject(clang_getCursorResultType(referenced));
        return {.pointer = isAddress ? result : unknownSlot};
    }
    if (expression.kind == CXCursor_ArraySubscriptExpr && parts.size() == 2) {
        const Slot array = valueOf(parts[0]);
        return {.pointer = offset(array, valueOf(parts[1]))};
    }
    if (clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_Deref)
        return {.pointer = valueOf(parts.front())};
    if (expression.kind != CXCursor_ArraySubscriptExpr)
        valueOf(expression);
    return {};
}

Slot ExpressionLowering::addressOf(const Location& location)
{
    if (location.variable == unknownSlot)
        return location.pointer;
    const Slot address = temporary();
    add(flow::AddressOf{address, location.variable});
    return address;
}

Slot ExpressionLowering::read(CXCursor expression)
{
    const Location location = locate(expression);
    const CXType type = canonicalTypeOf(expression);
    const bool isParameter = clang_getCursorReferenced(expression).kind == CXCursor_ParmDecl;
    if ((isArray(type) && !isParameter) || type.kind == CXType_FunctionProto)
        return addressOf(location);
    if (location.variable != unknownSlot)
        return location.variable;
    const Slot value = temporary();
    add(flow::Load{value, location.pointer, location.field});
    return value;
}

void ExpressionLowering::write(const Location& location, Slot value, CXCursor source, bool counts)
{
    if (location.variable == unknownSlot)
        add(flow::Store{location.pointer, location.field, value, isPointer(source), counts});
    else if (value != unknownSlot)
        add(flow::Copy{location.variable, value});
}

Slot ExpressionLowering::valueOf(CXCursor expression)
{
    expression = bare(expression);
    const std::vector<CXCursor> parts = childrenOf(expression);
    switch (expression.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
        return slotOfConstant(integerValueOf(expression).value_or(1));
    case CXCursor_UnaryExpr: // sizeof, whose operand is not evaluated
        return positiveSlot;
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return zeroSlot;
    case CXCursor_CXXThisExpr:
        return self();
    case CXCursor_CXXNewExpr:
        return valueOfNew(expression);
    case CXCursor_CXXDeleteExpr:
        lowerDelete(parts.back());
        return unknownSlot;
    case CXCursor_CXXThrowExpr:
        if (!parts.empty())
            lowerThrow(parts.back());
        return unknownSlot;
    case CXCursor_LambdaExpr:
        lowerLambda(expression);
        return unknownSlot;
    case CXCursor_StringLiteral:
        return staticSlot;
    case CXCursor_DeclRefExpr:
        return valueOfReference(expression);
    case CXCursor_MemberRefExpr:
    case CXCursor_ArraySubscriptExpr:
        return read(expression);
    case CXCursor_UnaryOperator:
        return valueOfUnary(expression, parts.front());
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return valueOfBinary(expression, parts.front(), parts.back());
    case CXCursor_ConditionalOperator:
        addLimits(parts, *this, m_body);
        test(parts[0], isAbort(parts.back()) ? TestKind::Asserted : TestKind::ForNull);
        return merged({valueOf(parts[1]), valueOf(parts.back())});
    case CXCursor_CallExpr:
        return valueOfCall(expression);
    default:
        break;
    }
    const Slot all = temporary();
    for (const CXCursor part : parts) {
        if (clang_isStatement(part.kind) != 0)
            m_lowerStatement(part);
        else if (const Slot value = valueOf(part); value >= 0)
            add(flow::Copy{all, value});
    }
    return all;
}

Slot ExpressionLowering::valueOfReference(CXCursor expression)
{
    const CXCursor referenced = clang_getCursorReferenced(expression);
    if (referenced.kind == CXCursor_EnumConstantDecl)
        return slotOfConstant(clang_getEnumConstantDeclValue(referenced));
    if (const auto constant = constantValueOf(referenced))
        return slotOfConstant(*constant);
    if (!isFunction(referenced))
        return read(expression);
    m_definitions.addressTaken.push_back(bodyKeyOf(referenced));
    return staticSlot;
}

Slot ExpressionLowering::valueOfUnary(CXCursor expression, CXCursor operand)
{
    switch (clang_getCursorUnaryOperatorKind(expression)) {
    case CXUnaryOperator_Deref:
        return read(expression);
    case CXUnaryOperator_AddrOf:
        return bare(operand).kind == CXCursor_DeclRefExpr &&
                       isFunction(clang_getCursorReferenced(bare(operand)))
                   ? valueOf(operand)
                   : addressOf(locate(operand));
    case CXUnaryOperator_LNot:
        test(operand, TestKind::ForNull);
        return unknownSlot;
    case CXUnaryOperator_Minus: {
        const Slot value = valueOf(operand);
        return value == positiveSlot ? negativeSlot : value;
    }
    case CXUnaryOperator_PostInc:
    case CXUnaryOperator_PreInc:
    case CXUnaryOperator_PostDec:
    case CXUnaryOperator_PreDec: {
        const Slot value = valueOf(operand);
        write(locate(operand), unknownSlot, operand, true);
        return isPointer(operand) ? offset(value, positiveSlot) : value;
    }
    default:
        return valueOf(operand);
    }
}

Slot ExpressionLowering::valueOfBinary(CXCursor expression, CXCursor left, CXCursor right)
{
    const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr ||
        (kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_NE)) {
        test(expression, TestKind::ForNull);
        return unknownSlot;
    }
    const Slot second = valueOf(right);
    if (kind == CXBinaryOperator_Assign) {
        write(locate(left), second, right);
        return second;
    }
    const Slot first = valueOf(left);
    if (kind == CXBinaryOperator_Comma)
        return second;
    if (isConstant(first) && isConstant(second))
        return slotOfConstant(integerValueOf(expression).value_or(1));
    if (kind == CXBinaryOperator_And && isConstant(second)) {
        matchAgainst(first, right, true);
        return unknownSlot; // masked, so no longer as large as the caller likes
    }
    if (isPointer(expression))
        return isPointer(left) ? offset(first, second) : offset(second, first);
    if (isPointer(left))
        return unknownSlot;
    const Slot result = merged(
        {isConstant(first) ? unknownSlot : first, isConstant(second) ? unknownSlot : second});
    if (expression.kind == CXCursor_CompoundAssignOperator)
        write(locate(left), result, right,
              kind == CXBinaryOperator_AddAssign || kind == CXBinaryOperator_SubAssign);
    return result;
}

Slot ExpressionLowering::valueOfCall(CXCursor expression)
{
    const CXCursor callee = clang_getCursorReferenced(expression);
    if (isFunction(callee) && hasCxxLinkage(callee))
        return valueOfCxxCall(expression, callee);
    if (const auto open = valueOfOpenCall(expression))
        return *open;
    const std::vector<CXCursor> parts = childrenOf(expression);
    // A copy that the compiler leaves out.
    if (parts.size() == 1 && clang_Cursor_getNumArguments(expression) == 1)
        return valueOf(parts.front());

    flow::Invoke call{.to = temporary(), .target = unknownSlot};
    if (callee.kind == CXCursor_FunctionDecl) {
        call.callee = bodyKeyOf(callee);
    } else if (!parts.empty()) {
        CXCursor pointer = bare(parts.front());
        call.signature = spellingOf(clang_getPointeeType(canonicalTypeOf(parts.front())));
        call.target = valueOf(pointer);
        while (pointer.kind == CXCursor_UnaryOperator)
            pointer = bare(childrenOf(pointer).front());
        call.callee = nameOf(pointer);
    }
    for (int index = 0; index < clang_Cursor_getNumArguments(expression); ++index)
        call.arguments.push_back(valueOf(clang_Cursor_getArgument(expression, index)));
    if (call.callee == "__builtin_expect" && !call.arguments.empty())
        return call.arguments.front();
    const Slot result = call.to;
    add(std::move(call));
    return result;
}

void ExpressionLowering::matchAgainst(Slot value, CXCursor constant, bool bitwise)
{
    flow::Match match{value, bitwise};
    collectNames(constant, match.names);
    if (value >= 0 && !match.names.empty())
        add(std::move(match));
}

} // namespace assay::libclang
