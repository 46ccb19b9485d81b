#include "engine/dynamic_gates/attribution.h"

#include "engine/dynamic_gates/planned_call.h"
#include "engine/run/lines.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/late_gates.def"

namespace assay {
namespace {

// The breaches that the static gates know, by the harm that each can do.
constexpr auto breachesOfAnyHarm = words("S2.OUT_OF_RANGE", "S2.NOT_AMONG", "S2.TYPE_CONFUSION",
                                         "S2.INPUT_AS_FORMAT", "S2.RESOURCE_TYPE");
constexpr auto breachesOfSize = words("S2.CSTRING", "S2.LEN_SOURCE", "S2.LEN_MISMATCH",
                                      "S2.CAPACITY", "S2.END_MISMATCH", "S2.NOT_SIZED");
constexpr auto breachesOfLifetime =
    words("S1.USE_AFTER_DESTROY", "S1.DOUBLE_DESTROY", "S1.DESTROY_BORROWED", "S1.WRONG_RELEASER",
          "S1.RETAINED_DESTROYED", "S2.DOUBLE_FREE_OWNERSHIP", "S2.FREES_HARNESS_MEMORY");
constexpr auto breachesOfPresence =
    words("S2.NULL_ARG", "S2.UNGUARDED_NONNULL", "S1.USE_BEFORE_CREATE", "S6.UNCHECKED_ERROR");

bool mayExplain(const std::string& code, Harm harm)
{
    if (isAnyOf(code, breachesOfAnyHarm))
        return true;
    switch (harm) {
    case Harm::Overflow:
        return isAnyOf(code, breachesOfSize);
    case Harm::UseAfterFree:
    case Harm::BadFree:
        return isAnyOf(code, breachesOfLifetime);
    case Harm::NullAccess:
        return isAnyOf(code, breachesOfPresence);
    case Harm::Other: // such as an assertion on an argument
        return isAnyOf(code, breachesOfPresence) || isAnyOf(code, breachesOfSize);
    default:
        return false;
    }
}

// The gravest at the call that was running. A static gate only warns where the fact is a guess.
std::optional<Violation> breachAt(const std::string& step, const Scene& scene)
{
    std::optional<Violation> gravest;
    for (const GateResult& result :
         scene.staticResults ? *scene.staticResults : validate(scene.plan)) {
        for (const Violation& each : result.violations()) {
            const bool isHere = each.place.kind == PlaceKind::Step && each.place.id == step;
            if (isHere && mayExplain(each.code, scene.report.harm) &&
                each.severity > (gravest ? gravest->severity : Severity::Info))
                gravest = each;
        }
    }
    return gravest;
}

// The gates foresaw, on some path, the loss of what this call made. The run has now shown it.
std::optional<Message> leakForeseenAt(const Step& step, const Scene& scene)
{
    if (scene.report.harm != Harm::Leak || scene.staticResults == nullptr || !step.location)
        return std::nullopt;
    for (const GateResult& result : *scene.staticResults) {
        for (const Violation& each : result.violations()) {
            const bool startsHere =
                !each.path.empty() && each.path.front().location == step.location;
            if (startsHere && each.code == "S1.LEAK" && each.severity != Severity::Info)
                return each.message;
        }
    }
    return std::nullopt;
}

} // namespace

Attribution attribute(const Scene& scene)
{
    if (scene.report.harm == Harm::Exhaustion)
        return {Culprit::Unknown, text::attributedToNobodyExhausted()};

    const std::optional<Suspicion> suspicion = suspectHarness(scene);
    const std::optional<PlannedCall> call = callUnder(scene.stack, scene);
    if (const auto foreseen = call ? leakForeseenAt(call->step, scene) : std::nullopt)
        return {Culprit::Harness, *foreseen};
    const std::optional<Violation> breach = call ? breachAt(call->step.id, scene) : std::nullopt;
    if (suspicion || breach) {
        const bool isKnown =
            breach ? breach->severity == Severity::Block : !suspicion->restsOnGuess;
        const Message why = suspicion ? suspicion->why : breach->message;
        if (isKnown || scene.stack.pastStub(scene.emitted).startsIn(Owner::Harness))
            return {Culprit::Harness, why};
        return {Culprit::MaybeHarness, text::attributedByGuess(why)};
    }
    if (!scene.stack.pastStub(scene.emitted).startsIn(Owner::Library))
        return {Culprit::Unknown, text::attributedToNobody()};
    return {Culprit::Library, call ? text::attributedToLibraryUnder(call->function.symbol)
                                   : text::attributedToLibrary()};
}

} // namespace assay
