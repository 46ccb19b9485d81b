#include "engine/dynamic_gates/dynamic_gates.h"

#include "engine/control/experiment.h"
#include "engine/detectors/detectors.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/dynamic_gates.def"

namespace assay {
namespace {

using Chore = void (*)(HarnessTrial&);

const std::map<Gate, Verdict (*)(HarnessTrial&)> checks{
    {Gate::D1, checkLiveness},        //
    {Gate::D2, checkPositiveControl}, //
    {Gate::D3, checkValidInput},      //
    {Gate::D4, checkSinks},           //
    {Gate::D5, checkRate},            //
    {Gate::D6, checkDeterminism},     //
    {Gate::D7, checkKnobs},           //
    {Gate::D8, checkCampaign},        //
    {Gate::D9, checkProvenance},      //
    {Gate::D10, checkIsolation},      //
    {Gate::D11, checkConsistency},
};

// The rest reach the JVM through their backends.
const std::map<Gate, Verdict (*)(HarnessTrial&)> jvmTwins{{Gate::D1, checkBytecodeLiveness}};

// The gates up to the campaign, in the order in which they run.
constexpr std::array opening{Gate::D1, Gate::D3, Gate::D5, Gate::D6, Gate::D7, Gate::D8};

// Builds that the costly gates will ask for, made meanwhile if there is a core to spare.
const std::vector<Chore> preparations{prepareExperiment, prepareInterpreter, prepareDetectors};

// The costly gates read the campaign's corpus. The lanes run side by side, each in its order.
const std::vector<std::vector<Gate>> lanes{{Gate::D10, Gate::D11}, {Gate::D4, Gate::D2}};

// Work after the campaign that is no gate's. Each is a lane of its own.
const std::vector<Chore> chores{checkDetectors};

// It reads every fault that the others met.
constexpr Gate closing = Gate::D9;

void noteObstacle(const Error& error, HarnessTrial& trial)
{
    std::call_once(trial.obstacleMet, [&] { trial.obstacle = error; });
}

Verdict judge(Gate gate, HarnessTrial& trial)
{
    if (trial.settled.contains(gate))
        return trial.settled.at(gate);
    trial.job.stage(text::runningGate(trial.plan.name, wordFor(gate), titleOf(gate)));
    try {
        if (gate != closing)
            trial.job.throwIfCancelled();
        const bool hasTwin = isJvm(trial.plan.target) && jvmTwins.contains(gate);
        return (hasTwin ? jvmTwins : checks).at(gate)(trial);
    } catch (const Cancelled&) {
        if (trial.deadline.wasCancelled())
            throw;
        return NotRun{text::gateOutOfTime()};
    } catch (const Error& error) {
        noteObstacle(error, trial);
        return NotRun{error.message()};
    }
}

// What a chore leaves undone shows in the gate or the list that needed it.
void attempt(Chore chore, HarnessTrial& trial)
{
    try {
        chore(trial);
    } catch (const Cancelled&) {
        if (trial.deadline.wasCancelled())
            throw;
    } catch (const Error& error) {
        noteObstacle(error, trial);
        trial.job.report(progress::Note{error.message()});
    }
}

Verdict& verdictOf(Gate gate, GateResults& results)
{
    return std::ranges::find(results, gate, &GateResult::gate)->verdict;
}

void runOpening(HarnessTrial& trial, GateResults& results)
{
    const bool prepares = trial.costlyGates && trial.workers > 1;
    inParallel(prepares ? 1 + preparations.size() : 1, trial.workers, {},
               [&](std::size_t index, const std::stop_token&) {
                   if (index > 0)
                       return attempt(preparations[index - 1], trial);
                   for (const Gate gate : opening)
                       verdictOf(gate, results) = judge(gate, trial);
               });
}

// A detector that missed its canary is known to be blind, whatever else it caught.
void distrustControl(const HarnessTrial& trial, GateResults& results)
{
    GateResult& control = *std::ranges::find(results, Gate::D2, &GateResult::gate);
    for (const DetectorCheck& check : trial.detectors) {
        const bool watchesMemory =
            check.detector == Detector::Address || check.detector == Detector::Memory;
        const bool isReliedOn =
            check.detector == Detector::JvmChecks ||
            (watchesMemory && usesSanitizer(trial.plan.knobs, wordFor(check.detector)));
        if (isReliedOn && check.outcome == Outcome::Fail && control.outcome() == Outcome::Pass)
            control.verdict = NotRun{check.account};
    }
}

void runLanes(HarnessTrial& trial, GateResults& results)
{
    if (isJvm(trial.plan.target))
        attempt(prepareExperiment, trial); // two lanes run on it there
    inParallel(lanes.size() + chores.size(), trial.workers, {},
               [&](std::size_t index, const std::stop_token&) {
                   if (index >= lanes.size())
                       return attempt(chores[index - lanes.size()], trial);
                   for (const Gate gate : lanes[index])
                       verdictOf(gate, results) = judge(gate, trial);
               });
    distrustControl(trial, results);
}

} // namespace

GateResults runDynamicGates(HarnessTrial& trial)
{
    GateResults results = dynamicGatesNotRun(text::gateLeftForLater());
    runOpening(trial, results);
    if (trial.costlyGates)
        runLanes(trial, results);
    verdictOf(closing, results) = judge(closing, trial);
    return results;
}

void runCostlyGates(HarnessTrial& trial, GateResults& results)
{
    runLanes(trial, results);
    verdictOf(closing, results) = judge(closing, trial);
}

GateResults dynamicGatesNotRun(const Message& reason)
{
    GateResults results;
    for (const Gate gate : allOf<Gate>()) {
        if (gate >= Gate::D1)
            results.push_back({gate, NotRun{reason}});
    }
    return results;
}

} // namespace assay
