// D2: the harness must catch defects that are planted in a copy of the code that it reaches.
#include "engine/control/experiment.h"
#include "engine/control/mutants.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/ordering.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/control.def"
#include "model/message/texts/jvm_gates.def"

namespace assay {
namespace {

constexpr Code noKill{"D2.NO_KILL"};
constexpr Code nothingToDetectWith{"D2.NO_DETECTOR"};
constexpr Code lowKill{"D2.LOW_KILL"};
constexpr Code baselineFaults{"D2.BASELINE_FAULTS"};

constexpr Seconds budgetOfMutant{0.2};
constexpr double shareOfMutant = 0.02; // of the time that is left

std::int64_t countOf(const std::vector<MutantRun>& runs, Fate fate)
{
    return std::ranges::count(runs, fate, &MutantRun::fate);
}

// Slight defects can all hide in a library's own slack. Only a harness that also misses blatant
// ones has shown that it catches nothing.
std::vector<MutantRun> runMutants(const ControlExperiment& experiment, const HarnessTrial& trial)
{
    std::vector<MutantRun> runs;
    for (const bool blatant : {false, true}) {
        const std::vector<Mutant> mutants =
            chooseMutants(experiment.harness->map, experiment.trace->reachedCleanly, blatant,
                          trial.campaignRequest.seed);
        const Seconds budget = budgetWithin(trial, budgetOfMutant, shareOfMutant);
        std::ranges::move(experiment.program->run(mutants, budget, trial.job.stop),
                          std::back_inserter(runs));
        if (countOf(runs, Fate::Caught) > 0)
            break;
    }
    return runs;
}

// Those in code that the call graph leads to. They need no run: no input gets to any of them.
std::vector<MutantRun> mutantsNeverReached(const ControlExperiment& experiment, std::uint64_t seed)
{
    const SiteMap& map = experiment.harness->map;
    std::vector<bool> eligible;
    for (const MappedSite& site : map.sites())
        eligible.push_back(site.watched && experiment.reachable[site.function]);
    std::vector<Mutant> mutants = chooseMutants(map, eligible, false, seed);
    if (mutants.empty())
        mutants = chooseMutants(map, eligible, true, seed);
    std::vector<MutantRun> runs;
    for (const Mutant& mutant : mutants)
        runs.push_back({mutant, Fate::Survived});
    return runs;
}

bool reachesAnyFlaw(const ControlExperiment& experiment)
{
    const std::vector<MappedSite>& sites = experiment.harness->map.sites();
    for (SiteId id = 0; id < sites.size(); ++id) {
        if (sites[id].site.flaw && experiment.trace->reached[id])
            return true;
    }
    return false;
}

std::pair<Outcome, Message> accountOf(const MutantRun& run, const Message& defect)
{
    switch (run.fate) {
    case Fate::Caught:
        return {Outcome::Pass, run.faultKind.empty() ? text::mutantCrashed(defect)
                                                     : text::mutantCaught(defect, run.faultKind)};
    case Fate::Survived:
        return {Outcome::Fail, run.inputsReaching == 0 ? text::mutantNeverReached(defect)
                                                       : text::mutantSurvived(defect, run.inputsRun,
                                                                              run.inputsReaching)};
    case Fate::Hung:
        return {Outcome::NotRun, text::mutantHung(defect)};
    case Fate::CleanFaults:
        return {Outcome::NotRun, text::mutantCleanFaults(defect)};
    case Fate::Untried:
        break;
    }
    return {Outcome::NotRun, text::mutantUntried(defect)};
}

ExhibitList listOf(std::vector<MutantRun> runs, const SiteMap& map)
{
    sortStably(runs, [](const MutantRun& run) {
        return std::pair(run.fate != Fate::Survived, run.mutant.site);
    });
    ExhibitList list{"mutants", text::listMutants()};
    for (const MutantRun& run : runs) {
        const MappedSite& where = map.sites()[run.mutant.site];
        const auto [outcome, account] = accountOf(run, describe(run.mutant, map));
        list.exhibits.push_back(
            {account, outcome, map.functions()[where.function].name, where.site.location});
    }
    return list;
}

bool detectsMemoryErrors(const Plan& plan)
{
    const Knobs& knobs = plan.knobs;
    return isJvm(plan.target) || usesSanitizer(knobs, "address") ||
           usesSanitizer(knobs, "hwaddress") || usesSanitizer(knobs, "memory");
}

Checked judge(const std::vector<MutantRun>& runs, const ControlExperiment& experiment,
              const Plan& plan)
{
    const std::int64_t killed = countOf(runs, Fate::Caught);
    const std::int64_t judged = killed + countOf(runs, Fate::Survived);
    Checked found{.evidence = {{"kill_rate", text::measuredKillRate(),
                                static_cast<double>(killed) / static_cast<double>(judged)},
                               {"mutants", text::measuredMutants(), judged},
                               {"killed", text::measuredMutantsKilled(), killed}},
                  .lists = {listOf(runs, experiment.harness->map)}};

    const bool hasDetector = detectsMemoryErrors(plan);
    const bool isOnJvm = isJvm(plan.target);
    if (killed == 0 && isOnJvm)
        found.block(noKill, {}, text::controlNoKill(judged), {text::controlSwallowedFix()});
    else if (killed == 0)
        found.block(noKill, {}, text::controlNoKill(judged),
                    {hasDetector ? text::controlNoWorkFix() : text::controlNoDetectorFix()});
    else if (!hasDetector)
        found.block(nothingToDetectWith, {}, text::controlNoDetector(killed, judged),
                    {text::controlNoDetectorFix()});
    else if (2 * killed < judged)
        found.warn(lowKill, {}, text::controlLowKill(killed, judged),
                   {isOnJvm ? text::controlFewEscapeFix() : text::controlLowKillFix()});
    if (experiment.trace->inputsFaulting > 0 || countOf(runs, Fate::CleanFaults) > 0)
        found.warn(baselineFaults, {}, text::controlBaselineFaults(),
                   {text::controlBaselineFaultsFix()});
    return found;
}

} // namespace

Verdict checkPositiveControl(HarnessTrial& trial)
{
    if (!trial.positiveControl)
        return NotRun{text::controlSwitchedOff()};
    if (const std::optional<Message> why = whyNoExperiment(trial))
        return NotRun{*why};
    const ControlExperiment& experiment = tracedExperiment(trial);

    std::vector<MutantRun> runs = runMutants(experiment, trial);
    if (runs.empty()) {
        if (reachesAnyFlaw(experiment))
            return NotRun{text::controlOnlyFaultingInputs()};
        if (const std::optional<Message> why = whyInconclusive(experiment))
            return NotRun{*why};
        runs = mutantsNeverReached(experiment, trial.campaignRequest.seed);
    }
    if (const auto& undefined = experiment.harness->undefinedCalls;
        runs.empty() && !undefined.empty())
        return NotRun{text::sinksEntryNotFound(undefined.front())};
    if (runs.empty())
        return NotApplicable{text::controlNoSite()};

    // A harness is not refused for mutants that it was given no time to catch.
    const bool isUnfinished =
        std::ranges::any_of(runs, [](const MutantRun& run) { return run.fate == Fate::Untried; });
    if (countOf(runs, Fate::Caught) == 0 && (isUnfinished || countOf(runs, Fate::Survived) == 0))
        return NotRun{text::controlNoneJudged()};
    return judge(runs, experiment, trial.plan);
}

} // namespace assay
