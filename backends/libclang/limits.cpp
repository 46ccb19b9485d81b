#include "backends/libclang/limits.h"

#include <limits>

namespace assay::libclang {
namespace {

using flow::Firmness;
using flow::Relation;

struct Comparison {
    CXCursor subject;
    Relation relation;
    std::int64_t constant;
};

Comparison negated(Comparison comparison)
{
    const auto [subject, relation, constant] = comparison;
    if (relation == Relation::AtLeast)
        return {subject, Relation::AtMost, constant - 1};
    if (relation == Relation::AtMost)
        return {subject, Relation::AtLeast, constant + 1};
    return {subject, relation == Relation::Equal ? Relation::Unequal : Relation::Equal, constant};
}

// Far enough from the ends of the type to be stepped over.
std::optional<std::int64_t> constantIn(CXCursor expression)
{
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max() / 2;
    const auto value = integerValueOf(bare(expression));
    return value && *value < largest && *value > -largest ? value : std::nullopt;
}

std::optional<Comparison> comparisonIn(CXCursor condition)
{
    const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(condition);
    if (kind < CXBinaryOperator_LT || kind > CXBinaryOperator_NE)
        return Comparison{condition, Relation::Unequal, 0};
    const std::vector<CXCursor> sides = childrenOf(condition);
    const auto right = constantIn(sides.back());
    const auto constant = right ? right : constantIn(sides.front());
    if (!constant)
        return std::nullopt;
    const CXCursor subject = bare(right ? sides.front() : sides.back());
    if (kind == CXBinaryOperator_EQ || kind == CXBinaryOperator_NE)
        return Comparison{
            subject, kind == CXBinaryOperator_EQ ? Relation::Equal : Relation::Unequal, *constant};
    const int gap = kind == CXBinaryOperator_LT || kind == CXBinaryOperator_GT ? 1 : 0;
    const bool isLess = kind == CXBinaryOperator_LT || kind == CXBinaryOperator_LE;
    return isLess == right.has_value() ? Comparison{subject, Relation::AtMost, *constant - gap}
                                       : Comparison{subject, Relation::AtLeast, *constant + gap};
}

CXCursor lastStatementOf(CXCursor branch)
{
    const std::vector<CXCursor> children = childrenOf(branch);
    return branch.kind == CXCursor_CompoundStmt && !children.empty()
               ? lastStatementOf(children.back())
               : branch;
}

// It gives up, reports an error, or puts a constant in place of the value that was tested.
bool refuses(CXCursor branch, CXCursor subject)
{
    const CXCursor last = bare(lastStatementOf(branch));
    const std::vector<CXCursor> parts = childrenOf(last);
    if (last.kind == CXCursor_ReturnStmt)
        return parts.empty() || constantIn(parts.front()) ||
               nameOf(bare(parts.front())).find("rror") != std::string::npos;
    if (last.kind == CXCursor_CallExpr)
        return nameOf(last).find("rror") != std::string::npos;
    if (clang_getCursorBinaryOperatorKind(last) == CXBinaryOperator_Assign)
        return nameOf(bare(parts.front())) == nameOf(subject) && constantIn(parts.back());
    return last.kind == CXCursor_GotoStmt;
}

class LimitReader {
public:
    LimitReader(CXCursor branch, ExpressionLowering& expressions, Body& body)
        : m_branch(branch), m_expressions(expressions), m_body(body)
    {
    }

    // The function goes on as usual when the condition is `wanted`.
    void read(CXCursor condition, bool wanted, Firmness firmness)
    {
        condition = bare(condition);
        const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(condition);
        if (clang_getCursorUnaryOperatorKind(condition) == CXUnaryOperator_LNot) {
            read(childrenOf(condition).front(), !wanted, firmness);
        } else if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) {
            const bool needsBoth = (kind == CXBinaryOperator_LAnd) == wanted;
            for (const CXCursor part : childrenOf(condition))
                read(part, wanted, needsBoth ? firmness : Firmness::Compared);
        } else if (const auto comparison = comparisonIn(condition)) {
            add(wanted ? *comparison : negated(*comparison), firmness);
        }
    }

private:
    void add(const Comparison& comparison, Firmness firmness)
    {
        const CXCursor subject = comparison.subject;
        const CXCursor referenced = clang_getCursorReferenced(subject);
        const bool isRefused = refuses(m_branch, subject);
        if (firmness == Firmness::Enforced && !isRefused)
            firmness = Firmness::Compared;
        flow::Limit limit{unknownSlot, "", "", comparison.relation, comparison.constant, firmness};
        if (subject.kind == CXCursor_DeclRefExpr && referenced.kind == CXCursor_ParmDecl)
            limit.variable = m_expressions.slotOf(referenced);
        else if (subject.kind == CXCursor_MemberRefExpr && referenced.kind == CXCursor_FieldDecl)
            nameField(subject, limit);
        else if (subject.kind == CXCursor_CallExpr && isRefused && !childrenOf(subject).empty())
            limit.signature = signatureOfPointerCalled(subject);
        const bool isOrder =
            limit.relation == Relation::AtLeast || limit.relation == Relation::AtMost;
        // Being equal to a constant, or not, only shows that the constant is of interest.
        const bool isSpecial = !isOrder && limit.constant > 0 && limit.signature.empty();
        if (isSpecial && firmness == Firmness::Enforced)
            limit.firmness = Firmness::Compared;
        const bool hasSubject = limit.variable != unknownSlot || !limit.field.empty();
        if (!limit.signature.empty() ||
            (hasSubject && (isOrder || isSpecial || firmness == Firmness::Asserted)))
            m_body.operations.emplace_back(std::move(limit));
    }

    void nameField(CXCursor member, flow::Limit& limit)
    {
        limit.field = fieldKeyOf(clang_getCursorReferenced(member));
        const std::vector<CXCursor> parts = childrenOf(member);
        const CXCursor owner = clang_getCursorReferenced(parts.empty() ? member : bare(parts[0]));
        if (owner.kind == CXCursor_ParmDecl)
            limit.variable = m_expressions.slotOf(owner);
    }

    static std::string signatureOfPointerCalled(CXCursor call)
    {
        if (clang_getCursorReferenced(call).kind == CXCursor_FunctionDecl)
            return {};
        return spellingOf(clang_getPointeeType(canonicalTypeOf(childrenOf(call).front())));
    }

    CXCursor m_branch;
    ExpressionLowering& m_expressions;
    Body& m_body;
};

} // namespace

void addLimits(const std::vector<CXCursor>& parts, ExpressionLowering& expressions, Body& body)
{
    const bool elseAborts = parts.size() > 2 && isAbort(parts.back());
    const bool asserts = elseAborts || isAbort(parts[1]);
    LimitReader(parts[1], expressions, body)
        .read(parts[0], elseAborts, asserts ? Firmness::Asserted : Firmness::Enforced);
}

} // namespace assay::libclang
