#include "engine/search/judge.h"

#include "engine/dynamic_gates/planned_call.h"
#include "engine/run/lines.h"
#include "engine/search/refusals.h"
#include "engine/search/repair.h"
#include "model/message/texts/search.def"
#include "model/plan/outline.h"

#include <algorithm>

namespace assay::search {
namespace {

constexpr std::size_t validRuns = 48;
constexpr std::size_t corpusRuns = 128;
constexpr std::size_t runsUnderAnyDraw = 512;
constexpr int enoughMishaps = 5;
constexpr int mostRepairs = 5;
constexpr int mostRepairsOfOpening = 16;

// How the same calls fare on ordinary inputs.
struct Record {
    bool onEmpty = false;
    int onTrivial = 0; // but for the empty one
    int onValid = 0;
    int crashes = 0;
    int clean = 0; // runs that got as far as the suspect's call
};

// It is all that the plan does, and no test's knowledge of its own input went into it.
bool isMainPath(const Charge& charge)
{
    if (charge.suspect.isIncidental && charge.mishap.report.reporter != Reporter::Jazzer)
        return false;
    return !charge.suspect.parent && !charge.suspect.lifted && !charge.needsOthers;
}

// A wrong order of calls frees in one function and uses in another.
bool corruptsMemory(const State& state, const Report& report)
{
    return report.harm == Harm::Overflow ||
           (report.harm == Harm::UseAfterFree && state.bench.isFreedUnderSameEntry(report));
}

Record recordOf(const State& state, const Charge& charge)
{
    const InputIds valid = spread(state.valid, validRuns);
    InputIds inputs = joined(valid, state.trivial);
    if (!isMainPath(charge))
        inputs = joined(joined(state.trivial, valid),
                        spread(state.forest.openingOf(charge.suspect).inputs, corpusRuns));
    const bool mayBeFinding = isMainPath(charge) || corruptsMemory(state, charge.mishap.report);
    const Tryout tryout = state.bench.tryOut({.plan = charge.plan,
                                              .runs = runsOver(inputs, inputs.size()),
                                              .time = Seconds(0.5),
                                              .timeEach = Seconds(1),
                                              .mostMishaps = mayBeFinding ? enoughMishaps : 2});
    InputIds crashing{charge.mishap.run.input};
    for (const Mishap& mishap : tryout.mishaps)
        crashing = joined(crashing, {mishap.run.input});

    Record record{.crashes = static_cast<int>(tryout.mishaps.size())};
    const int reached = topicTally(charge.suspect, tryout).runs - record.crashes;
    record.clean = std::clamp(reached, 0, tryout.runs);
    for (const std::size_t input : crashing) {
        if (input == state.trivial.front())
            record.onEmpty = true;
        else if (std::ranges::count(state.trivial, input) > 0)
            ++record.onTrivial;
        else if (std::ranges::count(state.valid, input) > 0)
            ++record.onValid;
    }
    return record;
}

// No library promises to accept a trivial input, so a main path may have a real defect on one.
bool isCommon(const Record& record, const Charge& charge)
{
    if (record.onEmpty || record.crashes > record.clean)
        return true;
    const bool isLeak = charge.mishap.report.harm == Harm::Leak;
    return record.onTrivial > (isMainPath(charge) && !isLeak ? 2 : 0);
}

bool hasGuessedCapacity(const Graft& graft)
{
    return std::ranges::any_of(graft.assumptions, [](const Assumption& assumption) {
        return std::holds_alternative<claim::Capacity>(assumption.claim) ||
               std::holds_alternative<claim::SizedBy>(assumption.claim);
    });
}

// Whether the library was told how large the harness's memory is that it ran over.
bool wasToldSize(const Charge& charge)
{
    const auto call = PlannedCall::at(charge.plan, charge.mishap.step);
    if (!call || call->bytesWithoutLength())
        return false;
    if (contains(charge.mishap.report.text, "WRITE of size"))
        return call->isToldEveryCapacity() && !hasGuessedCapacity(charge.suspect);
    return isMainPath(charge);
}

std::optional<Message> signOfWrongCall(const State& state, const Charge& charge)
{
    const Report& report = charge.mishap.report;
    if (report.harm == Harm::InputOverwritten)
        return text::searchWritesInput();
    if (report.kind != "timeout" && state.bench.startsInHarness(report))
        return text::searchInHarness();
    // Each turn lends the same buffer, to which the library may still point.
    if (report.kind.ends_with("param-overlap") && !charge.plan.scratch.empty() &&
        loopAround(charge.plan.body, charge.mishap.step))
        return text::searchHarnessMemory();
    const auto call = PlannedCall::at(charge.plan, charge.mishap.step);
    if (report.harm == Harm::Leak && call && call->leavesSomethingUnreleased())
        return text::searchNeverReleased();
    const bool touchesMemory = report.harm == Harm::Overflow || report.harm == Harm::UseAfterFree;
    if (touchesMemory && state.bench.touchesHarnessMemory(report) &&
        (report.harm == Harm::UseAfterFree || !wasToldSize(charge)))
        return text::searchHarnessMemory();
    return std::nullopt;
}

// A null access, an assertion or a leak is how a function answers a call in the wrong state.
std::optional<Message> reasonToDoubt(const State& state, const Record& record, const Charge& charge)
{
    if (record.onValid > 0)
        return text::searchOnValidInput();
    if (isMainPath(charge))
        return std::nullopt;
    if (charge.needsOthers || !defines(charge.suspect, charge.mishap.step))
        return text::searchNeedsAddedStep();
    const bool isRare = record.crashes * 3 <= record.clean;
    if (!corruptsMemory(state, charge.mishap.report) || !isRare)
        return text::searchMayNeedState();
    return std::nullopt;
}

// The option is one that the library declares, and it is safe on every ordinary input: so it only
// opens the way to a defect in the handling of the content.
bool isFairOption(const State& state, const Charge& charge, const Repair& repair)
{
    if (!repair.lesson || !std::holds_alternative<claim::Among>(repair.lesson->claim) ||
        !corruptsMemory(state, charge.mishap.report))
        return false;
    const InputIds ordinary = joined(state.trivial, spread(state.valid, validRuns));
    return state.bench
        .tryOut({.plan = charge.plan,
                 .runs = runsOver(ordinary, runsUnderAnyDraw),
                 .time = Seconds(1),
                 .timeEach = Seconds(1),
                 .mostMishaps = 1})
        .mishaps.empty();
}

Ruling ruleOn(const State& state, const Charge& charge)
{
    if (auto refusal = ruleOnRefusal(state, charge))
        return std::move(*refusal);
    const auto repair = findRepair(state.bench, charge.plan, charge.suspect, charge.mishap);
    if (charge.cameAtOnce && !isMainPath(charge) && !corruptsMemory(state, charge.mishap.report))
        return {Cause::WrongCall, text::searchOnOrdinaryInputs(), repair};

    const Record record = recordOf(state, charge);
    if (isMainPath(charge) && record.onEmpty && record.crashes == 1 && !repair) {
        Knobs knobs = charge.suspect.parts.knobs;
        knobs.minLength = 1;
        return {Cause::Undecided, text::searchOnEmptyInput(), Repair{edit::SetKnobs{knobs}}};
    }
    if (isCommon(record, charge))
        return {Cause::WrongCall, text::searchOnOrdinaryInputs(), repair};
    auto sign = signOfWrongCall(state, charge);
    auto doubt = reasonToDoubt(state, record, charge);
    if (repair && (sign || doubt || !isFairOption(state, charge, *repair)))
        return {Cause::Undecided, text::searchNeedsOption(), repair};
    if (sign)
        return {Cause::WrongCall, std::move(*sign)};
    if (doubt)
        return {Cause::Undecided, std::move(*doubt)};
    return {Cause::Content, text::searchOnParticularBytes()};
}

} // namespace

Crash judge(const State& state, const Charge& charge)
{
    return {charge.plan, charge.suspect.topic, charge.mishap, ruleOn(state, charge)};
}

bool survives(Graft& graft, const Ruling& ruling)
{
    if (!ruling.repair)
        return ruling.cause == Cause::Content;
    graft.parts = applyEdits(std::move(graft.parts), {ruling.repair->edit});
    return ++graft.strikes <= (graft.parent ? mostRepairs : mostRepairsOfOpening);
}

} // namespace assay::search
