#include "backends/libclang/sites/bounds.h"

#include <span>

namespace assay::libclang {
namespace {

bool isArithmetic(CXCursor expression)
{
    const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(expression);
    const CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(expression);
    return (binary >= CXBinaryOperator_Mul && binary <= CXBinaryOperator_Shr) ||
           (unary >= CXUnaryOperator_PostInc && unary <= CXUnaryOperator_PreDec);
}

// The variables and fields that a value is reckoned from. What is read from an array is data, and
// has none.
void addTerms(CXCursor expression, std::set<std::string>& terms)
{
    expression = bare(expression);
    if (expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_MemberRefExpr) {
        terms.insert(nameOf(expression));
    } else if (isArithmetic(expression)) {
        for (const CXCursor part : childrenOf(expression))
            addTerms(part, terms);
    }
}

bool canBeAddedTo(CXCursor operand)
{
    return hasIntegerType(operand) || hasSteppablePointerType(operand);
}

// A byte that indexes a table is compared to classify it, not to bound it.
bool isCharacter(CXCursor operand)
{
    const CXTypeKind kind = canonicalTypeOf(bare(operand)).kind;
    return kind == CXType_Char_S || kind == CXType_Char_U || kind == CXType_SChar;
}

// `likely(c)` and `c != 0` say no more than `c`.
CXCursor plain(CXCursor condition)
{
    condition = bare(condition);
    if (condition.kind == CXCursor_CallExpr && nameOf(condition) == "__builtin_expect")
        return plain(clang_Cursor_getArgument(condition, 0));
    if (clang_getCursorBinaryOperatorKind(condition) != CXBinaryOperator_NE)
        return condition;
    const std::vector<CXCursor> sides = childrenOf(condition);
    return integerValueOf(sides.back()) == 0 ? plain(sides.front()) : condition;
}

} // namespace

void BoundFinder::noteOperations(const Operations& operations)
{
    for (const CXCursor measure : operations.measures) {
        addTerms(measure, m_measures);
        m_accesses.insert(spanOf(measure).begin);
    }
}

void BoundFinder::noteStatement(CXCursor statement)
{
    if (statement.kind == CXCursor_IfStmt || statement.kind == CXCursor_WhileStmt ||
        statement.kind == CXCursor_ForStmt || statement.kind == CXCursor_DoStmt)
        m_branches.push_back(statement);
}

std::vector<sites::Site> BoundFinder::bounds() const
{
    std::vector<sites::Site> found;
    for (const CXCursor branch : m_branches) {
        const std::vector<CXCursor> parts = childrenOf(branch);
        if (parts.size() < 2)
            continue;
        if (branch.kind == CXCursor_IfStmt) {
            addBoundsIn(parts[0], touchesMemory(parts[1]), found);
        } else if (branch.kind == CXCursor_DoStmt) {
            addBoundsIn(parts.back(), true, found);
        } else {
            // libclang leaves out the parts that a `for` lacks, so any may be the condition.
            for (const CXCursor part : std::span(parts).first(parts.size() - 1))
                addBoundsIn(part, true, found);
        }
    }
    return found;
}

void BoundFinder::addBoundsIn(CXCursor condition, bool admits,
                              std::vector<sites::Site>& found) const
{
    condition = plain(condition);
    if (clang_getCursorUnaryOperatorKind(condition) == CXUnaryOperator_LNot)
        return addBoundsIn(childrenOf(condition).front(), !admits, found);
    if (condition.kind != CXCursor_BinaryOperator)
        return;
    const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(condition);
    const CXCursor left = childrenOf(condition).front();
    const CXCursor right = childrenOf(condition).back();

    if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) {
        // In `at < size && text[at]`, the left guards the right whatever the branch does.
        addBoundsIn(left, touchesMemory(right) ? kind == CXBinaryOperator_LAnd : admits, found);
        addBoundsIn(right, admits, found);
    } else if (kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_GE &&
               limitsMemory(left, right)) {
        const bool isLess = kind == CXBinaryOperator_LT || kind == CXBinaryOperator_LE;
        found.push_back(siteAt(isLess == admits ? right : left, sites::Form::Addend,
                               owned(clang_getBinaryOperatorKindSpelling(kind))));
        found.back().flaw = sites::Flaw::WeakenedBound;
    }
}

bool BoundFinder::limitsMemory(CXCursor left, CXCursor right) const
{
    if (!canBeAddedTo(left) || !canBeAddedTo(right) || isCharacter(left) || isCharacter(right))
        return false;
    std::set<std::string> terms;
    addTerms(left, terms);
    addTerms(right, terms);
    return std::ranges::any_of(terms,
                               [&](const std::string& term) { return m_measures.contains(term); });
}

bool BoundFinder::touchesMemory(CXCursor cursor) const
{
    const TextSpan span = spanOf(cursor);
    const auto next = m_accesses.lower_bound(span.begin);
    return next != m_accesses.end() && *next < span.end;
}

} // namespace assay::libclang
