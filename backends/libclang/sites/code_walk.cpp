#include "backends/libclang/sites/code_walk.h"

#include "backends/libclang/names.h"
#include "engine/run/lines.h"

#include <cctype>
#include <utility>

namespace assay::libclang {
namespace {

bool isUnevaluated(CXCursor cursor)
{
    if (cursor.kind == CXCursor_CallExpr)
        return isAnyOf(nameOf(cursor),
                       words("__builtin_constant_p", "__builtin_object_size", "__builtin_assume"));
    return cursor.kind == CXCursor_UnaryExpr || cursor.kind == CXCursor_GCCAsmStmt;
}

// A jump can enter an arm that its condition never chooses.
bool hasLabel(CXCursor cursor)
{
    return cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
           cursor.kind == CXCursor_DefaultStmt || std::ranges::any_of(childrenOf(cursor), hasLabel);
}

// libclang gives no name for a member of a dependent type, but the expression ends with it.
std::string nameAtEndOf(CXCursor reference)
{
    const auto [begin, end] = spanOf(reference);
    const std::string_view text = textFrom(reference).substr(0, end - begin);
    std::size_t start = text.size();
    while (start > 0 && (std::isalnum(static_cast<unsigned char>(text[start - 1])) != 0 ||
                         text[start - 1] == '_'))
        --start;
    return std::string(text.substr(start));
}

} // namespace

void CodeWalk::walk(CXCursor cursor)
{
    if (isClass(cursor))
        return m_localClasses.push_back(cursor);
    if (cursor.kind == CXCursor_VarDecl)
        return walkVariable(cursor);
    if (clang_isDeclaration(cursor.kind) != 0 || isUnevaluated(cursor))
        return;
    m_bounds.noteStatement(cursor);

    switch (cursor.kind) {
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator:
        return walkChoice(cursor);
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_OverloadedDeclRef:
        return walkReference(cursor);
    case CXCursor_CStyleCastExpr: // its other parts spell the type
        return walk(childrenOf(cursor).back());
    case CXCursor_CallExpr:
        if (const CXCursor callee = clang_getCursorReferenced(cursor); isFunction(callee))
            use(callee);
        break;
    default:
        break;
    }
    // `&text[at]` touches no memory.
    if (clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_AddrOf) {
        const CXCursor operand = bare(childrenOf(cursor).front());
        if (operand.kind == CXCursor_ArraySubscriptExpr)
            return walkParts(operand);
    }
    noteOperationsOf(cursor);
    walkParts(cursor);
}

std::vector<sites::Site> CodeWalk::sites() const
{
    std::vector<sites::Site> all = m_sites;
    std::ranges::move(m_bounds.bounds(), std::back_inserter(all));
    // What the compiler supplied has no text, and libclang shows some text twice.
    std::set<std::tuple<std::uint32_t, std::uint32_t, sites::Form>> seen;
    std::erase_if(all, [&](const sites::Site& site) {
        return site.begin == 0 || site.begin >= site.end ||
               !seen.emplace(site.begin, site.end, site.form).second;
    });
    return all;
}

void CodeWalk::walkParts(CXCursor cursor)
{
    for (const CXCursor part : childrenOf(cursor))
        walk(part);
}

void CodeWalk::walkVariable(CXCursor variable)
{
    use(classHeldBy(variable));
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(initialiser) != 0)
        return;
    const bool isStatic = clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
    const bool before = std::exchange(m_mustStayConstant, m_mustStayConstant || isStatic);
    walk(initialiser);
    m_mustStayConstant = before;
}

void CodeWalk::walkChoice(CXCursor choice)
{
    const std::vector<CXCursor> parts = childrenOf(choice);
    const std::optional<std::int64_t> constant = !parts.empty() && isExpression(parts.front())
                                                     ? integerValueOf(parts.front())
                                                     : std::nullopt;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const bool isDead = constant && index == (*constant == 0 ? 1U : 2U);
        if (!isDead || hasLabel(parts[index]))
            walk(parts[index]);
    }
}

void CodeWalk::walkReference(CXCursor reference)
{
    const CXCursor referred = clang_getCursorReferenced(reference);
    if (referred.kind == CXCursor_OverloadedDeclRef) {
        for (unsigned index = 0; index < clang_getNumOverloadedDecls(referred); ++index)
            use(clang_getOverloadedDecl(referred, index));
    } else if (clang_isDeclaration(referred.kind) != 0) {
        use(referred);
    } else {
        m_usedNames.insert(nameAtEndOf(reference));
    }
    // The other parts of a name are template arguments, which must stay constant.
    const bool isName = reference.kind != CXCursor_MemberRefExpr;
    const bool before = std::exchange(m_mustStayConstant, m_mustStayConstant || isName);
    walkParts(reference);
    m_mustStayConstant = before;
}

void CodeWalk::noteOperationsOf(CXCursor expression)
{
    if (m_mustStayConstant)
        return;
    Operations operations = operationsOf(expression);
    m_bounds.noteOperations(operations);
    std::ranges::move(operations.sites, std::back_inserter(m_sites));
}

void CodeWalk::use(CXCursor declaration)
{
    const bool isShared = isFunction(declaration) || isClass(declaration) ||
                          (declaration.kind == CXCursor_VarDecl &&
                           clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1);
    if (!isShared || isInSystemHeader(declaration))
        return;
    m_used.push_back(declaration);
    if (declaration.kind == CXCursor_Constructor)
        m_used.push_back(clang_getCursorSemanticParent(declaration));
}

} // namespace assay::libclang
