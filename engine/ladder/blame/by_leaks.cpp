// Blame for a leak: did the harness give back all that the allocating call left it with?
#include "engine/ladder/blame/boundary.h"
#include "engine/ladder/blame/finding_blame.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

using Calls = std::span<const HarnessCall>;
using MaybeBlame = std::optional<FindingBlame>;

enum class Release { ByAnyMeans, ByTheLibrary };

bool isHanded(const HarnessCall& call, std::uint64_t pointer)
{
    return std::ranges::count(call.arguments, pointer, &HandedValue::value) > 0;
}

bool hasReleaser(const CallTrace& trace, const Type& type)
{
    return type.base == BaseType::Record &&
           std::ranges::any_of(trace.declared, [&](const Function* each) {
               return each->role == Role::Destroy && !each->parameters.empty() &&
                      sameBase(each->parameters.front().type, type);
           });
}

bool isReleased(Calls later, std::uint64_t pointer, Release how)
{
    return std::ranges::any_of(later, [&](const HarnessCall& call) {
        return isHanded(call, pointer) &&
               (call.function ? releasesSomething(*call.function) : how == Release::ByAnyMeans);
    });
}

bool cameFromLibrary(const CallTrace& trace, std::uint64_t pointer)
{
    return std::ranges::any_of(trace.calls, [&](const HarnessCall& call) {
        return call.result == pointer || std::ranges::count(call.gifts, pointer) > 0;
    });
}

FindingBlame neverReleased(const HarnessCall& call, bool isKnownToBeOwned)
{
    const Message why = text::blameNeverReleases(call.function->symbol);
    return isKnownToBeOwned ? FindingBlame{Party::Harness, why}
                            : FindingBlame{Party::Unknown, text::blameByGuess(why)};
}

// free() leaves behind whatever a structure points to.
MaybeBlame dropsResult(const CallTrace& trace, const HarnessCall& call, Calls later)
{
    const Function& function = *call.function;
    const std::uint64_t result = call.result.value_or(0);
    const Fact* borrowed = function.contract.first<claim::ReturnsBorrowed>();
    const Release how =
        hasReleaser(trace, function.returns) ? Release::ByTheLibrary : Release::ByAnyMeans;
    if (result == 0 || (borrowed && !borrowed->isGuess()) || isHanded(call, result) ||
        isReleased(later, result, how))
        return std::nullopt;
    return neverReleased(call, function.contract.first<claim::ReturnsOwned>() != nullptr);
}

// A pointer into the input, such as where a parser stopped, is nobody's to release.
MaybeBlame dropsGift(const CallTrace& trace, const HarnessCall& call, Calls later)
{
    const Function& function = *call.function;
    const bool fills = std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        return each.type.indirection > 1 && function.contract.has(each.name, Property::Filled);
    });
    const bool hasSlots = std::ranges::any_of(function.parameters, [](const Parameter& each) {
        return each.type.indirection > 1 && !each.type.isConst;
    });
    for (const std::uint64_t gift : call.gifts) {
        if (gift != 0 && !trace.isInInput(gift) && (fills || hasSlots) &&
            !isReleased(later, gift, Release::ByAnyMeans))
            return neverReleased(call, fills);
    }
    return std::nullopt;
}

// One that the harness holds by value, or hands to free(). An object that the library gave out and
// that is simply dropped is a leak of its own.
MaybeBlame dropsObject(const CallTrace& trace, const HarnessCall& call, Calls later)
{
    for (const HandedValue& each : call.arguments) {
        const Type& type = each.parameter->type;
        if (type.indirection != 1 || each.value == 0 || type.isConst ||
            call.function->form != CallForm::Free || call.function->role == Role::Destroy ||
            !hasReleaser(trace, type) || isReleased(later, each.value, Release::ByTheLibrary))
            continue;
        if (!cameFromLibrary(trace, each.value) ||
            isReleased(later, each.value, Release::ByAnyMeans))
            return neverReleased(call, true);
    }
    return std::nullopt;
}

} // namespace

std::optional<FindingBlame> blameLeak(const CallTrace& trace)
{
    const std::optional<Boundary> boundary = boundaryOf(trace.crash.stack);
    if (!boundary || boundary->isInCallback || !trace.isWhole)
        return std::nullopt;
    MaybeBlame blame;
    for (auto call = trace.calls.begin(); call != trace.calls.end(); ++call) {
        if (call->function == nullptr || !isFrameOf(boundary->called, *call->function))
            continue;
        if (!blame)
            blame = {Party::Library, text::blameReleasedAll(call->function->symbol)};
        for (const auto drops : {dropsResult, dropsGift, dropsObject}) {
            const MaybeBlame found = drops(trace, *call, {call + 1, trace.calls.end()});
            if (found && blame->party != Party::Harness)
                blame = found;
        }
    }
    return blame;
}

} // namespace assay
