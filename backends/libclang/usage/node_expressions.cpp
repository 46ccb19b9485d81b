// NodeReader's reading of expressions.
#include "backends/libclang/usage/node_reader.h"

namespace assay::libclang {

using usage::Node;
using usage::Syntax;

namespace {

bool isNumberNode(const Node& node)
{
    return node.syntax == Syntax::Number;
}

// An operation on constants is a constant, which remembers the flags that it joins.
Node folded(Node node, CXCursor cursor)
{
    const auto number =
        std::ranges::all_of(node.parts, isNumberNode) ? integerValueOf(cursor) : std::nullopt;
    if (!number)
        return node;
    if (node.text != "|")
        node.parts.clear();
    return {.syntax = Syntax::Number, .number = *number, .parts = std::move(node.parts)};
}

// A copy, or a standard string made from a literal, stands for what it was made from.
bool onlyConverts(CXCursor callee, const Node& call)
{
    if (callee.kind != CXCursor_Constructor || call.parts.empty())
        return false;
    return clang_CXXConstructor_isCopyConstructor(callee) != 0 ||
           clang_CXXConstructor_isMoveConstructor(callee) != 0 ||
           call.text.starts_with("std::basic_string");
}

Node literalNode(Syntax syntax, const std::optional<std::string>& text)
{
    return text ? Node{.syntax = syntax, .text = *text} : Node();
}

} // namespace

Node NodeReader::expression(CXCursor written)
{
    const CXCursor cursor = bare(written);
    const std::vector<CXCursor> children = childrenOf(cursor);
    Node node;
    switch (cursor.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_UnaryExpr: // sizeof, whose operand is not evaluated
        node = folded({}, cursor);
        break;
    case CXCursor_FloatingLiteral:
        return literalNode(Syntax::Real, digitsOfReal(cursor));
    case CXCursor_StringLiteral:
        return literalNode(Syntax::Text, bytesOfLiteral(cursor));
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr:
        return {.syntax = Syntax::Null};
    case CXCursor_CXXThrowExpr:
        return {.syntax = Syntax::Leave};
    case CXCursor_DeclRefExpr:
        return reference(cursor);
    case CXCursor_MemberRefExpr:
        return field(cursor, children);
    case CXCursor_ArraySubscriptExpr:
        return withParts(Syntax::Element, children);
    case CXCursor_InitListExpr:
        return withParts(Syntax::List, children);
    case CXCursor_CallExpr:
        return call(cursor, children);
    case CXCursor_ConditionalOperator:
        node = folded(withParts(Syntax::If, children), cursor);
        break;
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        node = operation(cursor, children);
        break;
    case CXCursor_StmtExpr:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return children.empty() ? Node() : read(children.back());
    default:
        if (children.empty() && locationOf(cursor).line == 0)
            return {.syntax = Syntax::Default};
        return withParts(Syntax::Unknown, children);
    }
    if (!isNumberNode(node))
        return node;
    if (node.number == 0 && canonicalTypeOf(written).kind == CXType_Pointer)
        return {.syntax = Syntax::Null};
    node.text = leadingWordOf(written);
    return node;
}

Node NodeReader::reference(CXCursor cursor)
{
    const CXCursor named = clang_getCursorReferenced(cursor);
    if (named.kind == CXCursor_EnumConstantDecl) {
        return {.syntax = Syntax::Number,
                .text = calleeNameOf(named),
                .alias = nameOf(named),
                .number = clang_getEnumConstantDeclValue(named)};
    }
    if (named.kind == CXCursor_FunctionDecl)
        return {.syntax = Syntax::Function, .text = calleeNameOf(named)};
    if (named.kind != CXCursor_VarDecl && named.kind != CXCursor_ParmDecl)
        return {};
    const bool isConstant = named.kind == CXCursor_VarDecl &&
                            clang_isConstQualifiedType(canonicalTypeOf(named)) != 0 &&
                            clang_Cursor_hasVarDeclGlobalStorage(named) == 1;
    if (const auto number = isConstant ? integerValueOf(cursor) : std::nullopt)
        return {.syntax = Syntax::Number, .text = calleeNameOf(named), .number = *number};
    return variable(named);
}

Node NodeReader::field(CXCursor cursor, const std::vector<CXCursor>& children)
{
    const CXCursor named = clang_getCursorReferenced(cursor);
    Node node = withParts(Syntax::Field, children);
    node.parts.resize(1, {.syntax = Syntax::Variable, .text = "this@"});
    node.text = nameOf(cursor);
    node.type = typeOf(cursor);
    if (!children.empty() && clang_isExpression(children.front().kind) != 0)
        node.parts.front().type = typeOf(children.front());
    for (const CXCursor sibling : childrenOf(clang_getCursorSemanticParent(named))) {
        if (clang_equalCursors(sibling, named) != 0)
            break;
        node.number += sibling.kind == CXCursor_FieldDecl ? 1 : 0;
    }
    return node;
}

Node NodeReader::operation(CXCursor cursor, const std::vector<CXCursor>& children)
{
    Node node = withParts(Syntax::Operator, children);
    const bool isUnary = cursor.kind == CXCursor_UnaryOperator;
    node.parts.resize(isUnary ? 1 : 2);
    node.text = owned(
        isUnary ? clang_getUnaryOperatorKindSpelling(clang_getCursorUnaryOperatorKind(cursor))
                : clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor)));
    if (node.text == "__extension__")
        return std::move(node.parts.front());
    if (cursor.kind == CXCursor_CompoundAssignOperator || node.text == "++" || node.text == "--") {
        Node changed = node.parts.front();
        return {.syntax = Syntax::Assign, .parts = {std::move(changed), {.parts = node.parts}}};
    }
    if (isUnary && node.text == "-" && node.parts.front().syntax == Syntax::Real)
        return literalNode(Syntax::Real, digitsOfReal(cursor));
    if (isUnary && (node.text == "&" || node.text == "*"))
        node.syntax = node.text == "&" ? Syntax::Address : Syntax::Element;
    else if (node.text == "=" || node.text == ",")
        node.syntax = node.text == "=" ? Syntax::Assign : Syntax::Block;
    node.line = node.syntax == Syntax::Assign ? locationOf(cursor).line : 0;
    return folded(std::move(node), cursor);
}

Node NodeReader::call(CXCursor cursor, const std::vector<CXCursor>& children)
{
    const CXCursor callee = clang_getCursorReferenced(cursor);
    Node node{.syntax = Syntax::Call, .line = locationOf(cursor).line};
    if (clang_isDeclaration(callee.kind) != 0) {
        node.text = calleeNameOf(callee);
        const bool isMangled = node.text.find("::") != std::string::npos &&
                               !node.text.starts_with("std::") &&
                               clang_isInvalidDeclaration(callee) == 0;
        node.alias = isMangled ? owned(clang_Cursor_getMangling(callee)) : leadingWordOf(cursor);
    }
    // An operator has its object among its arguments already.
    const int count = clang_Cursor_getNumArguments(cursor);
    if (takesObject(callee) && count == clang_Cursor_getNumArguments(callee) && !children.empty()) {
        node.parts = withParts(Syntax::Unknown, childrenOf(children.front())).parts;
        node.parts.resize(1, {.syntax = Syntax::Variable, .text = "this@"});
    }
    for (int index = 0; index < count; ++index) {
        const CXCursor argument = clang_Cursor_getArgument(cursor, index);
        Node& part = node.parts.emplace_back(read(argument));
        if (part.type == 0 || clang_Cursor_isVariadic(callee) != 0)
            part.type = typeOf(argument);
    }
    if (onlyConverts(callee, node) || (node.text == "__builtin_expect" && count > 0))
        return std::move(node.parts.front());
    return node;
}

} // namespace assay::libclang
