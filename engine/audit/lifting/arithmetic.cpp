// Numbers are followed only as far as sizes need: a term plus a constant, and the range of a term.
#include "engine/audit/lifting/walker.h"

namespace assay::lifting {
namespace {

constexpr std::int64_t largestFactor = std::int64_t{1} << 30;
constexpr std::int64_t widestShift = 30;

bool isModest(std::int64_t number)
{
    return number >= -largestFactor && number <= largestFactor;
}

std::optional<std::int64_t> folded(const std::string& sign, std::int64_t left, std::int64_t right)
{
    if (sign == "&" || sign == "|" || sign == "^")
        return sign == "&" ? left & right : sign == "|" ? left | right : left ^ right;
    if (!isModest(left) || !isModest(right))
        return std::nullopt;
    if (sign == "+" || sign == "-" || sign == "*")
        return sign == "+" ? left + right : sign == "-" ? left - right : left * right;
    if ((sign == "/" || sign == "%") && right != 0)
        return sign == "/" ? left / right : left % right;
    if ((sign == "<<" || sign == ">>") && right >= 0 && right <= widestShift && left >= 0)
        return sign == "<<" ? left << right : left >> right;
    return std::nullopt;
}

Range rangeAfter(const std::string& sign, const Range& left, std::int64_t right)
{
    if (right <= 0)
        return {};
    if (sign == "&" || (sign == "%" && left.low >= 0)) {
        const std::int64_t most = sign == "&" ? right : right - 1;
        return {0, left.low >= 0 ? std::min(most, left.high) : most, left.isFirm};
    }
    const auto low = folded(sign, left.low, right);
    const auto high = folded(sign, left.high, right);
    const bool keepsOrder = sign == "*" || sign == "/" || sign == "<<" || sign == ">>";
    return keepsOrder && low && high ? Range{*low, *high, left.isFirm} : Range{};
}

} // namespace

// `width` is the size of what a pointer on the left points to.
Held Walker::compute(Route& route, const std::string& sign, Held left, const Held& right,
                     std::int64_t width)
{
    const Taint taint = std::max(left.taint, right.taint);
    const bool isSum = sign == "+" || sign == "-";
    const auto isMemory = [&](const Held& held) {
        return held.sort == Sort::Pointer &&
               (m_world.madeBy(held) < 0 || m_world.objects[held.object].maker != Maker::Library ||
                m_world.objects[held.object].type.isPointer());
    };
    if (isMemory(right) && !isMemory(left) && sign == "+")
        return compute(route, sign, right, left, 0);
    if (isMemory(left) && isSum && !isMemory(right)) {
        const Held bytes = width == 1 ? right : compute(route, "*", right, numberOf({0, width}), 1);
        left.amount = width == 0 ? Amount{m_world.addTerm()}
                                 : compute(route, sign, numberOf(left.amount), bytes, 1).amount;
        return left;
    }
    if (isMemory(left) && isMemory(right) && left.object == right.object && width == 1)
        return compute(route, sign, numberOf(left.amount), numberOf(right.amount, Taint::Size), 1);
    if (left.sort != Sort::Number || right.sort != Sort::Number)
        return m_world.unknown(
            std::max(m_world.taintOf(route, left), m_world.taintOf(route, right)));

    const auto [term, offset] = left.amount;
    if (left.isConstant() && !right.isConstant() && (sign == "+" || sign == "*" || sign == "&"))
        return compute(route, sign, right, left, width);
    if (sign == "*" && right.amount == Amount{0, 1})
        return left;
    const auto constant = folded(sign, offset, right.amount.offset);
    if (constant && right.isConstant() && (term == 0 || isSum))
        return numberOf({term, *constant}, taint);
    if (constant && sign == "-" && term == right.amount.term)
        return numberOf({0, *constant}, taint);
    const int result = m_world.termNamed(std::to_string(term) + "+" + std::to_string(offset) +
                                         sign + std::to_string(right.amount.term) + "+" +
                                         std::to_string(right.amount.offset));
    m_world.terms[result].sources = {term, right.amount.term};
    if (right.isConstant() && !route.ranges.contains(result))
        route.ranges[result] =
            rangeAfter(sign, m_world.rangeOf(route, left.amount), right.amount.offset);
    return numberOf({result}, taint);
}

Held Walker::smallerOf(Route& route, const Held& one, const Held& other)
{
    const Range first = m_world.rangeOf(route, amountOf(one));
    const Range second = m_world.rangeOf(route, amountOf(other));
    const bool isFirm = first.isFirm && second.isFirm && (one.isConstant() || other.isConstant());
    return numberOf({m_world.addTerm({.range = {std::min(first.low, second.low),
                                                std::min(first.high, second.high), isFirm}})},
                    std::max(one.taint, other.taint));
}

// As a variable of the type would hold it.
Held Walker::narrowed(Route& route, Held held, const parsed::TypeInfo& type)
{
    if (type.shape != Shape::Number)
        return held;
    const int made = m_world.madeBy(held);
    if (held.sort == Sort::Pointer && (made < 0 || m_world.objects[made].id.empty()) && m_survey)
        return numberOf(amountOf(held), m_world.taintOf(route, held));
    if (held.sort != Sort::Number || held.isConstant() || type.size == 0 || type.size > 2)
        return held;
    const Range range = m_world.rangeOf(route, held.amount);
    const std::int64_t limit =
        type.type.base == BaseType::Bool ? 2 : std::int64_t{1} << (8 * type.size);
    if (range.low >= 0 && range.high < limit)
        return held;
    // A call's result keeps its term, so that a test of it is still known for one.
    if (!range.isFirm)
        return held;
    return numberOf({m_world.addTerm({.sources = {held.amount.term}})}, held.taint);
}

// A number that the input chooses.
Held Walker::drawn(std::int64_t low, std::int64_t high, bool isFirm)
{
    const std::string slice = sliceNamed("input_number", SliceKind::U64);
    const Value value = isFirm ? Value(value::Bounded{slice, low, high}) : value::Input{slice};
    return numberOf({m_world.addTerm({{low, high, isFirm}, value})}, Taint::Bytes);
}

// For a test: a pointer is its address, which is 1 if it cannot be NULL.
Amount Walker::amountOf(const Held& held)
{
    if (held.sort == Sort::Number)
        return held.amount;
    if (held.sort == Sort::Unset)
        return {m_world.addTerm()};
    const int term =
        held.sort == Sort::Pointer && held.field.empty() ? m_world.objects[held.object].term : 0;
    return term != 0 ? Amount{term} : Amount{0, 1};
}

// Whether some input makes `count` bytes from the pointer on more than its object has.
bool Walker::exceeds(const Route& route, const Held& buffer, Amount count) const
{
    const auto status = route.statuses.find(buffer.object);
    if (buffer.sort != Sort::Pointer || !buffer.field.empty() || status == route.statuses.end() ||
        !status->second.capacity || (buffer.amount.term != 0 && count.term != 0) ||
        !isModest(count.offset) || route.isRare)
        return false;
    const Amount capacity = *status->second.capacity;
    const Amount end{buffer.amount.term + count.term, buffer.amount.offset + count.offset};
    if (end.term == capacity.term)
        return end.offset > capacity.offset;
    const Range needed = m_world.rangeOf(route, end);
    const Range there = m_world.rangeOf(route, capacity);
    // An allocation of no bytes is given one, so the first is always there.
    return ((end.term == 0 && !status->second.isExposed) || capacity.term == 0) && needed.isFirm &&
           there.isFirm && needed.high < Range::far / 2 &&
           needed.high > std::max<std::int64_t>(there.low, 1);
}

} // namespace assay::lifting
