#include "engine/ladder/fprate/breakages.h"

namespace assay {
namespace {

constexpr std::string_view farTooLong = "30000"; // it fits even a short

// One call of a copy of the plan, which an edit may change.
struct Spot {
    Plan& plan;
    Sequence& sequence;
    std::size_t position;

    Call& call() const { return *sequence[position].call(); }
    const Function& function() const { return *plan.function(call().function); }
    bool releases() const { return !call().destroys.empty(); }

    void insert(std::size_t at, Step step) const
    {
        step.id = plan.freshId(step.id);
        sequence.insert(sequence.begin() + static_cast<std::ptrdiff_t>(at), std::move(step));
    }
};

// Gives the function whose call it broke, or changes nothing.
using Mistake = std::optional<std::string> (*)(const Spot&);

// The resource that an argument passes as a pointer, unless the call makes it.
const Resource* handleIn(const Spot& spot, const Argument& argument)
{
    const auto* given = std::get_if<value::Resource>(&argument.value);
    const Parameter* parameter = spot.function().parameter(argument.parameter);
    if (!given || !parameter || parameter->type.indirection != 1 ||
        parameter->type.base != BaseType::Record || given->resource == spot.call().binds)
        return nullptr;
    return spot.plan.resource(given->resource);
}

std::optional<std::string> passBytesAsStruct(const Spot& spot)
{
    for (Argument& argument : spot.call().arguments) {
        if (spot.releases() || !handleIn(spot, argument))
            continue;
        const std::string id = spot.plan.freshId("raw");
        spot.plan.slices.push_back({.id = id, .origin = SliceOrigin::Whole});
        argument.value = value::Input{id};
        return spot.function().symbol;
    }
    return std::nullopt;
}

std::optional<std::string> dropTerminator(const Spot& spot)
{
    const std::vector<Argument>& arguments = spot.call().arguments;
    for (Slice& slice : spot.plan.slices) {
        const auto passes = [&](const Value& value) {
            return std::ranges::count(arguments, value, &Argument::value) > 0;
        };
        if (slice.kind == SliceKind::CString && slice.origin != SliceOrigin::Sample &&
            passes(value::Input{slice.id}) && !passes(value::LengthOf{slice.id})) {
            slice.kind = SliceKind::Bytes;
            return spot.function().symbol;
        }
    }
    return std::nullopt;
}

std::optional<std::string> overstateLength(const Spot& spot)
{
    for (Argument& argument : spot.call().arguments) {
        const auto isItsLength = [&](const claim::Length& each) {
            return each.length == argument.parameter;
        };
        if (std::holds_alternative<value::LengthOf>(argument.value) &&
            std::ranges::any_of(spot.function().contract.all<claim::Length>(), isItsLength)) {
            argument.value = value::Number{std::string(farTooLong)};
            return spot.function().symbol;
        }
    }
    return std::nullopt;
}

std::optional<std::string> dropGuard(const Spot& spot)
{
    Call& call = spot.call();
    for (const Argument& argument : call.arguments) {
        const Resource* handle = handleIn(spot, argument);
        if (handle && handle->storage != Storage::Out && !spot.releases() &&
            !spot.function().contract.has(argument.parameter, Property::Nullable) &&
            std::erase(call.guards, handle->id) > 0)
            return spot.function().symbol;
    }
    return std::nullopt;
}

// Emitted code clears a handle that it destroys, so the late call gets a copy, as it would in a
// harness that kept one. An object that is held by value is simply used again.
void callAfterDestroy(const Spot& destroyer, Step late)
{
    const Resource ended = *destroyer.plan.resource(destroyer.call().destroys);
    Call& call = *late.call();
    call.binds.clear();
    std::erase(call.guards, ended.id);
    if (ended.storage != Storage::Handle && ended.storage != Storage::OutParam) {
        destroyer.insert(destroyer.position + 1, std::move(late));
        return;
    }
    const std::string copy = destroyer.plan.freshId("stale");
    destroyer.plan.resources.push_back({copy, ended.type});
    for (Argument& argument : call.arguments) {
        if (argument.value == Value(value::Resource{ended.id}))
            argument.value = value::Resource{copy};
    }
    call.guards.push_back(copy);
    if (call.destroys == ended.id)
        call.destroys = copy;
    destroyer.insert(destroyer.position + 1, std::move(late));
    destroyer.insert(destroyer.position,
                     {"keep", Put{value::Resource{copy}, value::Resource{ended.id}}});
}

bool destroysInC(const Spot& spot)
{
    return spot.releases() && spot.plan.resource(spot.call().destroys)->storage != Storage::Object;
}

std::optional<std::string> useAfterDestroy(const Spot& spot)
{
    if (!destroysInC(spot))
        return std::nullopt;
    const std::string ended = spot.call().destroys;
    for (const Step* step : spot.plan.calls()) {
        const Call& call = *step->call();
        const bool usesIt =
            std::ranges::count(call.arguments, Value(value::Resource{ended}), &Argument::value) > 0;
        if (usesIt && call.destroys.empty() && call.binds != ended && call.handsOver.empty()) {
            std::string symbol = spot.plan.function(call.function)->symbol;
            callAfterDestroy(spot, *step);
            return symbol;
        }
    }
    return std::nullopt;
}

std::optional<std::string> destroyTwice(const Spot& spot)
{
    if (!destroysInC(spot))
        return std::nullopt;
    std::string symbol = spot.function().symbol;
    callAfterDestroy(spot, spot.sequence[spot.position]);
    return symbol;
}

std::optional<std::string> forgetDestroy(const Spot& spot)
{
    if (!destroysInC(spot))
        return std::nullopt;
    std::string symbol = spot.function().symbol;
    spot.sequence.erase(spot.sequence.begin() + static_cast<std::ptrdiff_t>(spot.position));
    return symbol;
}

constexpr std::array<Mistake, wordsOf(Breakage{}).size()> mistakes{
    passBytesAsStruct, dropTerminator, overstateLength, dropGuard,
    useAfterDestroy,   destroyTwice,   forgetDestroy};

// The outer calls first, since more inputs get to them.
std::optional<std::string> makeOnce(Mistake mistake, Plan& plan, Sequence& sequence)
{
    for (std::size_t position = 0; position < sequence.size(); ++position) {
        if (sequence[position].call() == nullptr)
            continue;
        if (auto function = mistake({plan, sequence, position}))
            return function;
    }
    for (Step& step : sequence) {
        for (Sequence* inner : childrenOf(step)) {
            if (auto function = makeOnce(mistake, plan, *inner))
                return function;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<BrokenPlan> breakPlan(const Plan& sound, Breakage breakage)
{
    Plan plan = sound;
    std::optional<std::string> function =
        makeOnce(mistakes.at(static_cast<std::size_t>(breakage)), plan, plan.body);
    if (!function)
        return std::nullopt;
    plan.name += "_" + std::string(wordFor(breakage));
    return BrokenPlan{std::move(plan), std::move(*function)};
}

} // namespace assay
