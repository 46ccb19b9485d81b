#include "backends/libclang/lowering.h"

#include "backends/libclang/expressions.h"
#include "backends/libclang/limits.h"
#include "backends/libclang/names.h"
#include "backends/libclang/variadics.h"

#include <utility>

namespace assay::libclang {
namespace {

// Whether a branch always ends in a return or a goto.
bool leaves(CXCursor statement)
{
    if (statement.kind == CXCursor_ReturnStmt || statement.kind == CXCursor_GotoStmt ||
        bare(statement).kind == CXCursor_CXXThrowExpr)
        return true;
    const std::vector<CXCursor> children = childrenOf(statement);
    return statement.kind == CXCursor_CompoundStmt && !children.empty() && leaves(children.back());
}

class StatementLowering {
public:
    StatementLowering(Body& body, Definitions& definitions)
        : m_body(body),
          m_expressions(body, definitions, [this](CXCursor inner) { lower(inner, false); })
    {
    }

    void lowerFunction(CXCursor function)
    {
        m_result = clang_getResultType(clang_getCursorType(function));
        std::vector<Slot> parameters;
        if (hasSelf(function)) {
            m_body.parameters.emplace_back("self");
            parameters.push_back(m_expressions.self());
        }
        for (const CXCursor parameter : parametersOf(function)) {
            m_body.parameters.push_back(nameOf(parameter));
            parameters.push_back(m_expressions.slotOf(parameter));
        }
        lowerParts(function);
        if (clang_CXXMethod_isPureVirtual(function) != 0)
            m_body.operations.emplace_back(
                flow::Return{m_expressions.dispatch(function, parameters), true});
    }

    // A constructor's initialisers come before its block, each after the member that it sets.
    void lowerParts(CXCursor function)
    {
        CXCursor previous = clang_getNullCursor();
        for (const CXCursor child : childrenOf(function)) {
            if (previous.kind == CXCursor_MemberRef && clang_isExpression(child.kind) != 0)
                m_expressions.initialiseMember(clang_getCursorReferenced(previous), child);
            else if (clang_isStatement(child.kind) != 0 || child.kind == CXCursor_CallExpr)
                lower(child, true);
            previous = child;
        }
    }

    void lower(CXCursor statement, bool unconditional)
    {
        std::vector<CXCursor> parts = childrenOf(statement);
        ++m_body.statements;
        // In C++ a condition may declare a variable first.
        while ((statement.kind == CXCursor_IfStmt || statement.kind == CXCursor_SwitchStmt) &&
               !parts.empty() && clang_isExpression(parts.front().kind) == 0) {
            lower(parts.front(), unconditional);
            parts.erase(parts.begin());
        }
        if (statement.kind == CXCursor_VarDecl)
            m_expressions.declare(statement);
        else if (clang_isExpression(statement.kind) != 0)
            m_expressions.valueOf(statement);
        else if (statement.kind == CXCursor_ReturnStmt)
            lowerReturn(parts, unconditional);
        else if (statement.kind == CXCursor_IfStmt && parts.size() >= 2)
            lowerIf(parts);
        else if (statement.kind == CXCursor_SwitchStmt && parts.size() == 2)
            lowerSwitch(parts);
        else if (statement.kind == CXCursor_CaseStmt && !parts.empty())
            lowerCase(parts);
        else if (statement.kind == CXCursor_ForStmt || statement.kind == CXCursor_WhileStmt ||
                 statement.kind == CXCursor_DoStmt)
            lowerLoop(parts);
        else if (clang_isStatement(statement.kind) != 0)
            lowerAll(parts, unconditional);
    }

private:
    void lowerAll(const std::vector<CXCursor>& statements, bool unconditional)
    {
        for (const CXCursor statement : statements)
            lower(statement, unconditional);
    }

    void lowerReturn(const std::vector<CXCursor>& parts, bool unconditional)
    {
        const bool isMainExit = unconditional && !std::exchange(m_sawMainExit, true);
        if (!parts.empty())
            m_body.operations.emplace_back(
                flow::Return{m_expressions.valueAs(m_result, parts.front()), isMainExit});
    }

    void lowerIf(const std::vector<CXCursor>& parts)
    {
        const std::vector<CXCursor> branches(parts.begin() + 1, parts.end());
        addLimits(parts, m_expressions, m_body);
        if (std::ranges::any_of(branches, isAbort))
            m_expressions.test(parts[0], flow::TestKind::Asserted);
        else if (leaves(parts[1]))
            m_expressions.test(parts[0], flow::TestKind::RejectsNull);
        else
            m_expressions.test(parts[0], flow::TestKind::ForNull);
        lowerAll(branches, false);
    }

    void lowerSwitch(const std::vector<CXCursor>& parts)
    {
        const Slot outer = std::exchange(m_switched, m_expressions.valueOf(parts[0]));
        lower(parts[1], false);
        m_switched = outer;
    }

    void lowerCase(const std::vector<CXCursor>& parts)
    {
        m_expressions.matchAgainst(m_switched, parts.front(), false);
        lower(parts.back(), false);
    }

    // libclang does not say which part of a `for` is which, so each expression counts as a test.
    void lowerLoop(const std::vector<CXCursor>& parts)
    {
        for (const CXCursor part : parts) {
            if (clang_isExpression(part.kind) != 0)
                m_expressions.testInLoop(part);
            else
                lower(part, false);
        }
    }

    Body& m_body;
    ExpressionLowering m_expressions;
    CXType m_result{};
    Slot m_switched = unknownSlot;
    bool m_sawMainExit = false;
};

int lastLineOf(CXCursor cursor)
{
    unsigned line = 0;
    clang_getExpansionLocation(clang_getRangeEnd(clang_getCursorExtent(cursor)), nullptr, &line,
                               nullptr, nullptr);
    return static_cast<int>(line);
}

} // namespace

void lowerDefinition(CXCursor declaration, Definitions& definitions, bool withAbstract)
{
    if (isClass(declaration) || declaration.kind == CXCursor_FriendDecl) {
        for (const CXCursor member : childrenOf(declaration))
            lowerDefinition(member, definitions, withAbstract);
        return;
    }
    const bool isAbstract = withAbstract && clang_CXXMethod_isPureVirtual(declaration) != 0;
    if (clang_isCursorDefinition(declaration) == 0 && !isAbstract)
        return;
    Body body;
    if (declaration.kind == CXCursor_VarDecl) {
        StatementLowering(body, definitions).lower(declaration, true);
    } else if (isFunction(declaration)) {
        body.key = bodyKeyOf(declaration);
        if (clang_CXXMethod_isVirtual(declaration) != 0 && !isAbstract)
            definitions.addressTaken.push_back(body.key);
        body.signature = dispatchSignatureOf(declaration);
        body.location = locationOf(declaration);
        body.lastLine = lastLineOf(declaration);
        StatementLowering(body, definitions).lowerFunction(declaration);
        addOptions(declaration, body);
        definitions.bodies.push_back(std::move(body));
    }
}

} // namespace assay::libclang
