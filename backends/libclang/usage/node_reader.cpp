#include "backends/libclang/usage/node_reader.h"

namespace assay::libclang {

using usage::Node;
using usage::Syntax;

namespace {

constexpr int deepestNode = 100;
constexpr std::size_t longestList = 512;

std::string firstCaughtBy(const std::vector<CXCursor>& children)
{
    const std::vector<CXCursor> handler = childrenOf(children.back());
    if (handler.empty() || handler.front().kind != CXCursor_VarDecl)
        return {};
    return spellingOf(
        clang_getUnqualifiedType(clang_getNonReferenceType(canonicalTypeOf(handler.front()))));
}

} // namespace

NodeReader::NodeReader(std::vector<Type>& types)
    : m_types(types), m_typeReader(m_unused, [](CXCursor) { return false; })
{
}

int NodeReader::typeOf(CXCursor cursor)
{
    const CXType type = clang_getCursorType(cursor);
    if (type.kind == CXType_Invalid)
        return 0;
    const auto [entry, isNew] = m_typeNumbers.try_emplace(type.data[0], m_types.size());
    if (isNew)
        m_types.push_back(m_typeReader.readParameter(type));
    return entry->second;
}

Node NodeReader::read(CXCursor cursor)
{
    if (m_depth >= deepestNode)
        return {};
    ++m_depth;
    Node node = clang_isExpression(cursor.kind) != 0 ? expression(cursor) : statement(cursor);
    --m_depth;
    return node;
}

Node NodeReader::withParts(Syntax syntax, const std::vector<CXCursor>& children)
{
    Node node{.syntax = syntax};
    for (const CXCursor child : children) {
        if (syntax == Syntax::List && node.parts.size() == longestList)
            break;
        if (clang_isReference(child.kind) == 0)
            node.parts.push_back(read(child));
    }
    return node;
}

Node NodeReader::statement(CXCursor cursor)
{
    if (clang_isDeclaration(cursor.kind) != 0)
        return declaration(cursor);
    const std::vector<CXCursor> children = childrenOf(cursor);
    switch (cursor.kind) {
    case CXCursor_IfStmt: {
        Node choice = withParts(Syntax::If, children);
        choice.parts.resize(3);
        return choice;
    }
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
        return children.empty() ? Node() : loop(cursor, children);
    case CXCursor_SwitchStmt:
        return withParts(Syntax::Switch, children);
    case CXCursor_BreakStmt:
        return {.syntax = Syntax::Break};
    case CXCursor_GotoStmt:
    case CXCursor_ContinueStmt:
        return {.syntax = Syntax::Leave};
    case CXCursor_ReturnStmt:
        return withParts(Syntax::Return, children);
    case CXCursor_CXXTryStmt:
        return {
            .syntax = Syntax::Try, .text = firstCaughtBy(children), .parts = {read(children[0])}};
    default:
        return withParts(Syntax::Block, children);
    }
}

Node NodeReader::loop(CXCursor cursor, const std::vector<CXCursor>& children)
{
    std::vector<Node> parts = withParts(Syntax::Block, children).parts;
    if (cursor.kind == CXCursor_DoStmt) {
        if (parts.back().syntax == Syntax::Number && parts.back().number == 0)
            return std::move(parts.front());
        Node test{.syntax = Syntax::If, .parts = {parts.back(), {}, {.syntax = Syntax::Break}}};
        parts = {{.syntax = Syntax::Block, .parts = {std::move(parts.front()), std::move(test)}}};
    }

    // libclang leaves out the clauses that a `for` lacks, so they are told apart by their looks.
    Node start{.syntax = Syntax::Block};
    Node condition{.syntax = Syntax::Number, .number = 1};
    Node body{.syntax = Syntax::Block, .parts = {std::move(parts.back())}};
    parts.pop_back();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const bool acts =
            parts[index].syntax == Syntax::Assign || parts[index].syntax == Syntax::Block;
        if (!acts || cursor.kind == CXCursor_WhileStmt)
            condition = std::move(parts[index]);
        else
            (index == 0 ? start : body).parts.push_back(std::move(parts[index]));
    }
    start.parts.push_back(
        {.syntax = Syntax::Loop, .parts = {std::move(condition), std::move(body)}});
    return start;
}

Node NodeReader::declaration(CXCursor cursor)
{
    const CXCursor value = clang_Cursor_getVarDeclInitializer(cursor);
    if (cursor.kind != CXCursor_VarDecl || clang_Cursor_isNull(value) != 0)
        return {};
    return {.syntax = Syntax::Assign,
            .line = locationOf(cursor).line,
            .parts = {variable(cursor), read(value)}};
}

Node NodeReader::variable(CXCursor declaration)
{
    Node node{.syntax = Syntax::Variable, .text = nameOf(declaration), .type = typeOf(declaration)};
    if (clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage)
        node.text += "@" + std::to_string(clang_getCursorLocation(declaration).int_data);
    const CXType type = canonicalTypeOf(declaration);
    if (type.kind == CXType_ConstantArray && declaration.kind == CXCursor_VarDecl &&
        clang_isInvalidDeclaration(declaration) == 0)
        node.number = std::max(0LL, clang_Type_getSizeOf(type));
    return node;
}

} // namespace assay::libclang
