#include "backends/libclang/lowering.h"

#include "backends/libclang/expressions.h"

#include <utility>

namespace assay::libclang {
namespace {

// Whether a branch always ends in a return or a goto.
bool leaves(CXCursor statement)
{
    if (statement.kind == CXCursor_ReturnStmt || statement.kind == CXCursor_GotoStmt)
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
        for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index) {
            const CXCursor parameter = clang_Cursor_getArgument(function, index);
            m_body.parameters.push_back(nameOf(parameter));
            m_expressions.slotOf(parameter);
        }
        for (const CXCursor child : childrenOf(function)) {
            if (child.kind == CXCursor_CompoundStmt)
                lower(child, true);
        }
    }

    void lower(CXCursor statement, bool unconditional)
    {
        const std::vector<CXCursor> parts = childrenOf(statement);
        ++m_body.statements;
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
                flow::Return{m_expressions.valueOf(parts.front()), isMainExit});
    }

    void lowerIf(const std::vector<CXCursor>& parts)
    {
        const std::vector<CXCursor> branches(parts.begin() + 1, parts.end());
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
    Slot m_switched = unknownSlot;
    bool m_sawMainExit = false;
};

} // namespace

void lowerDefinition(CXCursor declaration, Definitions& definitions)
{
    if (clang_isCursorDefinition(declaration) == 0)
        return;
    Body body;
    if (declaration.kind == CXCursor_VarDecl) {
        StatementLowering(body, definitions).lower(declaration, true);
    } else if (declaration.kind == CXCursor_FunctionDecl) {
        body.key = bodyKeyOf(declaration);
        body.signature = spellingOf(canonicalTypeOf(declaration));
        body.location = locationOf(declaration);
        StatementLowering(body, definitions).lowerFunction(declaration);
        definitions.bodies.push_back(std::move(body));
    }
}

} // namespace assay::libclang
