// D8: a short campaign must cover code in the library, with no fault of the harness's own.
#include "engine/binary_library/binary_modules.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/binary_library.def"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/jvm_gates.def"

#include <cmath>

namespace assay {
namespace {

constexpr Code harnessFault{"D8.HARNESS_FAULT"};
constexpr Code libraryFault{"D8.FAULT_FOUND"};
constexpr Code cutShort{"D8.CUT_SHORT"};
constexpr Code noInstrumentation{"D8.NO_INSTRUMENTATION"};
constexpr Code noCoverage{"D8.NO_COVERAGE"};
constexpr Code plateau{"D8.COVERAGE_PLATEAU"};

constexpr std::int64_t trivialEdges = 2;

void judgeFault(const Fault& fault, const FaultLog& log, Checked& found)
{
    if (fault.harnessAtFault)
        found.report(log.convicts(fault) ? Severity::Block : Severity::Warn, harnessFault,
                     placeOf(fault), text::faultOfHarness(describe(fault), *fault.harnessAtFault),
                     {text::faultOfHarnessFix()});
    else
        found.warn(libraryFault, placeOf(fault), text::campaignFault(describe(fault)),
                   {text::faultOfLibraryFix()});
}

void judgeProgress(const Campaign& campaign, const BuiltLibrary& library, Checked& found)
{
    if (campaign.gaveUp)
        found.warn(cutShort, {}, text::campaignGaveUp(campaign.crashes),
                   {text::campaignGaveUpFix()});
    if (campaign.stalled)
        found.warn(cutShort, {}, text::campaignStalled(), {text::campaignStalledFix()});

    // Jazzer instruments each class as it is first used, which can take all of a short campaign.
    const CampaignFigures& figures = campaign.figures;
    if (isJvm(library.target) && !figures.coverageGrew && campaign.crashes == 0)
        found.warn(cutShort, {}, text::campaignOnlyLoaded(), {text::campaignOnlyLoadedFix()});
    if (!hasOwnEdges(library))
        found.warn(noInstrumentation, {}, text::campaignPrebuilt(), {text::campaignPrebuiltFix()});
    else if (figures.edges && *figures.edges <= trivialEdges)
        found.warn(noCoverage, {}, text::campaignNoCoverage(*figures.edges),
                   {text::campaignNoCoverageFix()});
    else if (figures.edges && figures.coverageGrew == false)
        found.warn(plateau, {}, text::campaignPlateau(*figures.edges),
                   {text::campaignPlateauFix()});
}

std::vector<Measurement> evidenceOf(const Campaign& campaign, const FuzzRequest& request)
{
    const CampaignFigures& figures = campaign.figures;
    std::vector<Measurement> evidence;
    if (figures.edges)
        evidence.push_back({"edges", text::measuredEdges(), *figures.edges});
    if (figures.coverageGrew)
        evidence.push_back({"coverage_grew", text::measuredCoverageGrew(), *figures.coverageGrew});
    evidence.insert(
        evidence.end(),
        {{"executions", text::measuredExecutions(), figures.executions},
         {"exec_per_sec", text::measuredExecutionRate(),
          std::round(static_cast<double>(figures.executions) / figures.seconds)},
         {"seconds", text::measuredSeconds(), figures.seconds},
         {"crashed", text::measuredCrashed(), campaign.crashes > 0},
         {"starting_inputs", text::measuredStartingInputs(), std::ssize(request.corpus)},
         {"corpus", text::measuredCorpus(), std::ssize(campaign.corpus)},
         {"dictionary_entries", text::measuredDictionary(),
          std::ranges::count(request.dictionary, '\n')}});
    return evidence;
}

} // namespace

Verdict checkCampaign(HarnessTrial& trial)
{
    if (trial.campaignRequest.time <= Seconds(0))
        return NotRun{text::campaignNoTime()};
    if (campaignTimeOf(trial) <= Seconds(0))
        return NotRun{text::gateOutOfTime()};
    const Campaign& campaign = trial.campaign.emplace(runCampaign(trial));

    // Of the whole log: the campaign answers for a fault that a replay met first, too.
    Checked found{.evidence = evidenceOf(campaign, trial.campaignRequest)};
    if (isBinaryLibrary(trial.plan.target))
        found.evidence.push_back({"edges_are_blocks", text::measuredModuleBlocks(), true});
    for (const Fault& fault : trial.faults.all())
        judgeFault(fault, trial.faults, found);
    judgeProgress(campaign, trial.built.library, found);
    return found;
}

} // namespace assay
