// Tests: decided where the route knows enough, and else a choice of the plan.
#include "engine/audit/lifting/walker.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {
namespace {

// A comparison as `==` or `<`, with its sides perhaps swapped and its outcome perhaps negated.
struct Canonical {
    Amount left;
    Amount right;
    bool isEquality = false;
    bool isNegated = false;

    std::string key() const
    {
        return std::to_string(left.term) + "+" + std::to_string(left.offset) +
               (isEquality ? "=" : "<") + std::to_string(right.term) + "+" +
               std::to_string(right.offset);
    }
};

Canonical canonical(Amount left, const std::string& sign, Amount right)
{
    const bool isEquality = sign == "==" || sign == "!=";
    if (isEquality ? left.term < right.term : sign == ">" || sign == "<=")
        std::swap(left, right);
    return {left, right, isEquality, sign == "!=" || sign == "<=" || sign == ">="};
}

bool isHuge(Amount amount)
{
    return amount.offset > Range::far / 2 || amount.offset < -Range::far / 2;
}

std::optional<bool> outcomeOf(const World& world, const Route& route, const Canonical& test)
{
    if (test.left.term == test.right.term)
        return test.isEquality ? test.left.offset == test.right.offset
                               : test.left.offset < test.right.offset;
    if (const auto known = route.outcomes.find(test.key()); known != route.outcomes.end())
        return known->second;
    const Range left = world.rangeOf(route, test.left);
    const Range right = world.rangeOf(route, test.right);
    if (test.isEquality && right.isZero() && (left.isZero() || left.isNotZero()))
        return left.isZero();
    // A negative constant may be a large unsigned one.
    if (left.high < 0 || right.high < 0 || isHuge(test.left) || isHuge(test.right))
        return std::nullopt;
    if (test.isEquality && left.low == left.high && right.low == right.high)
        return left.low == right.low;
    if (left.high < right.low)
        return !test.isEquality;
    return left.low >= right.high + (test.isEquality ? 1 : 0) ? std::optional(false) : std::nullopt;
}

void narrow(const World& world, Route& route, const Canonical& test, bool holds)
{
    route.outcomes[test.key()] = holds;
    const bool isLeft = test.right.term == 0;
    const Amount varied = isLeft ? test.left : test.right;
    const Amount fixed = isLeft ? test.right : test.left;
    Range range = world.rangeOf(route, {varied.term});
    if (fixed.term != 0 || isHuge(fixed) || isHuge(varied) ||
        (fixed.offset < 0 && range.low >= 0)) {
        world.blur(route, test.left.term);
        return world.blur(route, test.right.term);
    }
    const std::int64_t bound = fixed.offset - varied.offset;
    if (test.isEquality && holds) {
        range.low = range.high = bound;
    } else if (test.isEquality) {
        range.low += range.low == bound ? 1 : 0;
        range.high -= range.high == bound ? 1 : 0;
        range.excludesZero = range.excludesZero || bound == 0;
    } else if (isLeft == holds) {
        range.high = std::min(range.high, isLeft ? bound - 1 : bound);
    } else {
        range.low = std::max(range.low, isLeft ? bound : bound + 1);
    }
    for (const int source : world.terms[varied.term].sources)
        world.blur(route, source);
    route.ranges[varied.term] = range;
}

} // namespace

Walker::Split Walker::test(const Node& node, Routes routes)
{
    const bool isOperator = node.form == Form::Operator;
    if (isOperator && node.text == "!") {
        auto [yes, no] = test(node.parts[0], std::move(routes));
        return {std::move(no), std::move(yes)};
    }
    if (isOperator && (node.text == "&&" || node.text == "||")) {
        Split first = test(node.parts[0], std::move(routes));
        Split second =
            test(node.parts[1], std::exchange(node.text == "&&" ? first.yes : first.no, {}));
        append(first.yes, std::move(second.yes));
        append(first.no, std::move(second.no));
        join(first.yes);
        join(first.no);
        return first;
    }
    if (node.form == Form::Call && node.text == "__builtin_expect")
        return test(node.parts[0], std::move(routes));
    const bool compares = isOperator && node.parts.size() == 2 && fromWord<Comparison>(node.text);
    compares ? evaluateAll(node, routes) : evaluate(node, routes);
    Split split;
    for (Route& route : routes) {
        const Held right = compares ? route.pop() : numberOf({});
        const Held left = route.pop();
        compare(std::move(route), node, left, compares ? node.text : "!=", right, split);
    }
    return split;
}

void Walker::compare(Route route, const Node& node, const Held& left, const std::string& sign,
                     const Held& right, Split& split)
{
    const bool arePointers = left.sort == Sort::Pointer && right.sort == Sort::Pointer;
    const bool areInOneObject =
        arePointers && left.object == right.object && left.field == right.field;
    const auto sideOf = [&](const Held& side, const Held& other) {
        if (areInOneObject)
            return side.amount;
        const bool isNumber =
            side.sort == Sort::Number || (side.sort == Sort::Pointer && amountOf(side).term != 0);
        return isNumber || (other.isNull() &&
                            !(m_isCxx && side.sort == Sort::Pointer &&
                              typeOf(node).shape != Shape::Pointer && node.form != Form::Operator))
                   ? amountOf(side)
                   : Amount{m_world.addTerm()};
    };
    const Canonical test = canonical(sideOf(left, right), sign, sideOf(right, left));
    const Held& subject = left.isConstant() ? right : left;
    const int made = m_world.madeBy(subject);
    const bool testsPresence = made >= 0 && test.isEquality && (left.isNull() || right.isNull()) &&
                               m_world.objects[made].maker != Maker::Descriptor;
    if (const auto known = outcomeOf(m_world, route, test))
        return (*known != test.isNegated ? split.yes : split.no).push_back(std::move(route));

    if (std::max(left.taint, right.taint) == Taint::Bytes)
        m_input.testedAt.insert(node.line);
    // A test that only guards a release does not say that the harness fears NULL, unless the
    // pointer is to plain memory, which no function can do without.
    if (testsPresence && route.statuses[made].untestedUse &&
        (m_bailsOut || hasWord(m_world.objects[made].origin, "alloc")))
        m_lift.shown.insert(*route.statuses[made].untestedUse);
    Condition when = condition::Sometimes{};
    const Value one = valueOf(route, left, nullptr);
    const Value other = valueOf(route, right, nullptr);
    const auto isPlain = [](const Value& value) {
        return !std::holds_alternative<value::Unrecognised>(value) && !resourceOf(value) &&
               !scratchOf(value);
    };
    // To a plan a released resource is NULL, and to C it is not.
    if (testsPresence && !m_world.objects[made].id.empty() && m_world.isOwed(route, made) &&
        m_world.objects[made].storage != Storage::Inline)
        when = test.isNegated ? Condition(condition::Created{m_world.objects[made].id})
                              : condition::NotCreated{m_world.objects[made].id};
    else if (isPlain(one) && isPlain(other) && subject.sort == Sort::Number)
        when = condition::Compare{one, *fromWord<Comparison>(sign), other};

    Step choice = stepAt(node, "if");
    choice.action = Choice{std::move(when)};
    const bool isOfPointer =
        typeOf(node).shape == Shape::Pointer || (made >= 0 && node.form == Form::Variable);
    const std::string written = printed(node) + (isOfPointer ? " != NULL" : "");
    Route otherwise =
        m_draft.fork(route, std::move(choice), text::wayTrue(written), text::wayFalse(written));
    for (Route* each : {&route, &otherwise}) {
        narrow(m_world, *each, test, (each == &route) != test.isNegated);
        each->followsEnvironment = false;
        learnFromTest(*each, test.left.term);
        learnFromTest(*each, test.right.term);
    }
    split.yes.push_back(std::move(route));
    split.no.push_back(std::move(otherwise));
}

// A test of one thing that a call gave back says something, if not what, of all that it made.
void Walker::learnFromTest(Route& route, int index)
{
    const Term& term = m_world.terms[index];
    const Range range = m_world.rangeOf(route, {index});
    const bool isOfHandle =
        term.object >= 0 && m_world.objects[term.object].kind == ObjectKind::Made &&
        (m_world.objects[term.object].isOwned || m_world.objects[term.object].type.isPointer());
    if (term.isEnvironmental && isOfHandle)
        route.isRare = route.isRare || m_world.isMissing(route, term.object);
    else if (term.isEnvironmental)
        route.followsEnvironment = true;
    // A descriptor is often tested with `<= 0`, or against a constant that is not known.
    if (isOfHandle && !m_world.isPresent(route, term.object) &&
        !m_world.isMissing(route, term.object) && range.low < 0)
        route.statuses[term.object].isInDoubt = true;
    for (const int object : term.taken)
        route.statuses[object].isTaken = false;
    for (const int sibling : term.siblings) {
        const Object& object = m_world.objects[sibling];
        if (object.term == index || !route.statuses.contains(sibling))
            continue;
        route.statuses[sibling].untestedUse.reset();
        const bool isErrorSet =
            term.object >= 0 && m_world.objects[term.object].isError && range.isNotZero();
        if (isErrorSet ? object.storage == Storage::Handle
                       : object.isError && term.isTruth && range.isNotZero())
            route.ranges[object.term] = {0, 0};
        else if (!object.isError || !term.isTruth || !range.isZero())
            route.statuses[sibling].isInDoubt = !route.statuses[sibling].isProven;
    }
}

} // namespace assay::lifting
