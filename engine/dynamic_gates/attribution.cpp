#include "engine/dynamic_gates/attribution.h"

#include "engine/dynamic_gates/planned_call.h"
#include "engine/jvm/judge_exception.h"
#include "engine/run/lines.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/late_gates.def"

namespace assay {
namespace {

// The breaches that the static gates know, by the harm that each can do.
constexpr auto breachesOfAnyHarm = words("S2.OUT_OF_RANGE", "S2.NOT_AMONG", "S2.TYPE_CONFUSION",
                                         "S2.INPUT_AS_FORMAT", "S2.RESOURCE_TYPE");
constexpr auto breachesOfSize =
    words("S2.CSTRING", "S2.LEN_SOURCE", "S2.LEN_MISMATCH", "S2.CAPACITY", "S2.END_MISMATCH",
          "S2.NOT_SIZED", "S2.OFFSET");
constexpr auto breachesOfLifetime =
    words("S1.USE_AFTER_DESTROY", "S1.DOUBLE_DESTROY", "S1.DESTROY_BORROWED", "S1.WRONG_RELEASER",
          "S1.RETAINED_DESTROYED", "S2.DOUBLE_FREE_OWNERSHIP", "S2.FREES_HARNESS_MEMORY");
constexpr auto breachesOfPresence = words("S2.NULL_ARG", "S2.NULL_UNSTATED", "S2.UNGUARDED_NONNULL",
                                          "S1.USE_BEFORE_CREATE", "S6.UNCHECKED_ERROR");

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
std::optional<Violation> breachAt(const std::string& step, Harm harm, const Scene& scene)
{
    std::optional<Violation> gravest;
    for (const GateResult& result :
         scene.staticResults ? *scene.staticResults : validate(scene.plan)) {
        for (const Violation& each : result.violations()) {
            const bool isHere = each.place.kind == PlaceKind::Step && each.place.id == step;
            if (isHere && mayExplain(each.code, harm) &&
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

Attribution toLibrary(const std::optional<PlannedCall>& call)
{
    return {Culprit::Library, call ? text::attributedToLibraryUnder(call->function.symbol)
                                   : text::attributedToLibrary()};
}

// What the same mistake of a caller's would have done in C. None for any other exception.
std::optional<Harm> harmLike(std::string_view exception)
{
    if (exception == "java.lang.NullPointerException")
        return Harm::NullAccess;
    if (exception.ends_with("IndexOutOfBoundsException"))
        return Harm::Overflow;
    return std::nullopt;
}

// A breach comes first: a library may well document what it throws at a caller who errs.
Attribution attributeException(const Scene& scene)
{
    const std::optional<PlannedCall> call = callUnder(scene.stack, scene);
    const std::optional<Harm> harm = harmLike(scene.report.kind);
    const auto breach = call && harm ? breachAt(call->step.id, *harm, scene) : std::nullopt;
    if (breach && breach->severity == Severity::Block)
        return {Culprit::Harness, breach->message};

    const ExceptionRuling ruling =
        judgeException(scene.report, scene.stack,
                       call ? call->function.declaredExceptions : std::span<const std::string>());
    if (ruling.verdict == ExceptionVerdict::Harness)
        return {Culprit::Harness, ruling.why};
    if (breach)
        return {Culprit::MaybeHarness, text::attributedByGuess(breach->message)};
    if (ruling.verdict == ExceptionVerdict::Defect)
        return toLibrary(call);
    return {ruling.verdict == ExceptionVerdict::Contract ? Culprit::Nobody : Culprit::Unknown,
            ruling.why};
}

} // namespace

Attribution attribute(const Scene& scene)
{
    if (scene.report.reporter == Reporter::Jvm || scene.report.reporter == Reporter::Jazzer)
        return attributeException(scene);
    if (scene.report.harm == Harm::Exhaustion)
        return {Culprit::Unknown, text::attributedToNobodyExhausted()};

    const std::optional<Suspicion> suspicion = suspectHarness(scene);
    const std::optional<PlannedCall> call = callUnder(scene.stack, scene);
    if (const auto foreseen = call ? leakForeseenAt(call->step, scene) : std::nullopt)
        return {Culprit::Harness, *foreseen};
    const std::optional<Violation> breach =
        call ? breachAt(call->step.id, scene.report.harm, scene) : std::nullopt;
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
    return toLibrary(call);
}

} // namespace assay
