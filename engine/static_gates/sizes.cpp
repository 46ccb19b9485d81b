#include "engine/static_gates/sizes.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/input_origin.h"

#include <limits>

namespace assay {
namespace {

using Bound = std::optional<std::uint64_t>;
constexpr auto unlimited = std::numeric_limits<std::uint64_t>::max();

Bound lower(Bound left, Bound right)
{
    if (left && right)
        return std::min(*left, *right);
    return left ? left : right;
}

Bound longest(const PlanIndex& index, const Slice& slice)
{
    const std::uint64_t limit = index.plan().knobs.maxLength;
    const std::uint64_t whole = limit == 0 ? unlimited : limit;
    if (slice.origin == SliceOrigin::Sample) {
        std::uint64_t most = 0;
        for (const std::string& sample : slice.samples)
            most = std::max<std::uint64_t>(most, sample.size());
        return most;
    }
    const bool isOpen = slice.origin == SliceOrigin::Front ? slice.remainder : slice.maxLength == 0;
    return isOpen ? whole : std::min(whole, slice.maxLength);
}

Bound largestOption(const value::OneOf& choice)
{
    std::int64_t most = 0;
    for (const std::string_view option : choice.options)
        most = std::max(most, integerIn(option).value_or(0));
    return most;
}

Bound largest(const PlanIndex& index, const Value& value)
{
    if (const Slice* slice = lengthBehind(index, value))
        return longest(index, *slice);
    if (const auto* bounded = std::get_if<value::Bounded>(&value))
        return static_cast<std::uint64_t>(bounded->max);
    if (const auto* choice = std::get_if<value::OneOf>(&value))
        return largestOption(*choice);
    if (const Slice* slice = bytesBehind(index, value); slice && slice->fixedWidth())
        return unlimited >> (64 - 8 * *slice->fixedWidth());
    if (const Scratch* scratch = scratchOf(value) ? index.scratch(*scratchOf(value)) : nullptr) {
        const Scratch* from = index.scratch(scratch->startsFrom);
        return (from && scratch->kind == ScratchKind::Size ? from : scratch)->capacity;
    }
    const auto* turn = std::get_if<value::TurnOf>(&value);
    const Step* around = turn ? index.step(turn->step) : nullptr;
    if (const auto* loop = around ? std::get_if<Loop>(&around->action) : nullptr)
        return std::max(loop->maxTurns, 1) - 1;
    const auto number = integerIn(value);
    return number && *number >= 0 ? Bound(*number) : std::nullopt;
}

// What one outcome of a choice's test bounds the value by.
Bound boundByTest(const PlanIndex& index, const Step& step, bool holds, const Value& value)
{
    using enum Comparison;
    const auto* test = std::get_if<condition::Compare>(&std::get<Choice>(step.action).when);
    const bool isLeft = test && valueAt(index, step, test->left) == value;
    if (!isLeft && (!test || valueAt(index, step, test->right) != value))
        return std::nullopt;
    const Comparison is = test->comparison;
    const bool isStrict = is == Less || is == Greater;
    const bool saysBelow = (is == Less || is == LessOrEqual) == isLeft;
    const bool isEquality = is == Equal || is == NotEqual;
    if (isEquality ? (is == Equal) != holds : saysBelow != holds)
        return std::nullopt;
    const Bound other = largest(index, valueAt(index, step, isLeft ? test->right : test->left));
    return other && *other > 0 && !isEquality && isStrict == holds ? *other - 1 : other;
}

// By the choices before it in its sequence whose first arm leaves.
Bound boundByExits(const PlanIndex& index, const Step& step, const Value& value)
{
    Bound bound;
    for (const Step& earlier : index.sequenceOf(step)) {
        if (&earlier == &step)
            break;
        const auto* choice = std::get_if<Choice>(&earlier.action);
        if (choice && !choice->then.empty() &&
            std::holds_alternative<Exit>(choice->then.back().action))
            bound = lower(bound, boundByTest(index, earlier, false, value));
    }
    return bound;
}

bool takes(const PlanIndex& index, const CallSite& site, const auto& matches)
{
    return std::ranges::any_of(site.call.arguments, [&](const Argument& argument) {
        return matches(argument.value) || matches(valueAt(index, site.step, argument.value));
    });
}

bool takesResource(const PlanIndex& index, const CallSite& site, const std::string& id)
{
    return takes(index, site,
                 [&](const Value& each) { return resourceOf(each) && *resourceOf(each) == id; });
}

bool isSameBuffer(const PlanIndex& index, const Value& left, const Value& right)
{
    const Scratch* array = arrayBehind(index, left);
    const Scratch* scratch = scratchPassed(index, left);
    return left == right || (array && array == arrayBehind(index, right)) ||
           (scratch && scratch == scratchPassed(index, right));
}

// Whether the call has the buffer to hand: as an argument, or in the object that it is from.
bool knowsBuffer(const PlanIndex& index, const CallSite& site, const Value& buffer)
{
    if (takes(index, site, [&](const Value& each) { return isSameBuffer(index, each, buffer); }))
        return true;
    if (const auto* field = std::get_if<value::Field>(&buffer))
        return takesResource(index, site, field->resource);
    const auto maker = producerOf(index, buffer);
    return maker && (&maker->step == &site.step || takes(index, *maker, [&](const Value& each) {
               return resourceOf(each) && takesResource(index, site, *resourceOf(each));
           }));
}

bool structKnowsBuffer(const PlanIndex& index, const std::string& id, const Value& buffer)
{
    if (resourceOf(buffer) && *resourceOf(buffer) == id)
        return true;
    return std::ranges::any_of(index.usersOfResource(id), [&](const Step* user) {
        if (const auto* assign = std::get_if<Assign>(&user->action))
            return isSameBuffer(index, assign->value, buffer);
        const auto site = index.site(user);
        return site && knowsBuffer(index, *site, buffer);
    });
}

const Step* writerOf(const PlanIndex& index, const std::string& scratch)
{
    const Value address = value::ScratchAddress{scratch};
    for (const Step* user : index.usersOfScratch(scratch)) {
        if (user->call() && std::ranges::count(user->call()->arguments, address, &Argument::value))
            return user;
    }
    return nullptr;
}

} // namespace

Bound largestAt(const PlanIndex& index, const Step& step, const Value& value)
{
    Bound bound = largest(index, value);
    if (std::holds_alternative<value::Number>(value) ||
        std::holds_alternative<value::CapacityOf>(value))
        return bound;
    for (const Step* at = &step; at; at = index.parentOf(*at)) {
        bound = lower(bound, boundByExits(index, *at, value));
        const Step* parent = index.parentOf(*at);
        if (const auto* choice = parent ? std::get_if<Choice>(&parent->action) : nullptr) {
            const bool holds = &index.sequenceOf(*at) == &choice->then;
            bound = lower(bound, boundByTest(index, *parent, holds, value));
        }
    }
    return bound;
}

std::optional<CallSite> producerOf(const PlanIndex& index, const Value& value)
{
    if (const auto* whole = std::get_if<value::Resource>(&value))
        return index.site(index.binderOf(whole->resource));
    if (const Scratch* scratch = scratchPassed(index, value))
        return index.site(writerOf(index, scratch->id));
    return stepOf(value) ? index.site(*stepOf(value)) : std::nullopt;
}

std::optional<CallSite> allocationOf(const PlanIndex& index, const Value& buffer)
{
    constexpr auto allocators = words("malloc", "calloc", "realloc");
    const auto maker = producerOf(index, buffer);
    return maker && std::ranges::count(allocators, maker->function.symbol) > 0 ? maker
                                                                               : std::nullopt;
}

Bound bytesAllocated(const CallSite& allocation)
{
    constexpr std::int64_t largestFactor = std::numeric_limits<std::int32_t>::max();
    std::uint64_t bytes = 1;
    for (const Argument& argument : allocation.call.arguments) {
        const auto factor = integerIn(argument.value);
        if (!factor || *factor < 0 || *factor > largestFactor)
            return std::nullopt;
        bytes *= static_cast<std::uint64_t>(*factor);
    }
    return bytes;
}

bool belongsToBuffer(const PlanIndex& index, const Value& size, const Value& buffer)
{
    const auto maker = producerOf(index, buffer);
    const auto isSize = [&](const Value& each) { return isSameBuffer(index, each, size); };
    if (maker && takes(index, *maker, isSize))
        return true;
    if (const std::string* id = resourceOf(size))
        return structKnowsBuffer(index, *id, buffer);
    const auto measurer = producerOf(index, size);
    return measurer && knowsBuffer(index, *measurer, buffer);
}

} // namespace assay
