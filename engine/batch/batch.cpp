#include "engine/batch/batch.h"

#include "engine/batch/report.h"
#include "engine/batch/rounds.h"
#include "engine/batch/shipping.h"
#include "engine/batch/suite.h"
#include "engine/target/import.h"
#include "model/message/texts/batch.def"

namespace assay {
namespace {

std::vector<Trial> trialsOf(const Proposal& proposal)
{
    std::vector<Trial> trials;
    for (const StoredPlan& stored : proposal.plans) {
        const auto row = std::ranges::find(proposal.ranking.rows, stored.id, &Standing::id);
        const bool blocked = std::ranges::any_of(allOf<Gate>(), [&](Gate gate) {
            return isStatic(gate) && row->outcome(gate) == Outcome::Fail;
        });
        trials.push_back({stored, blocked});
    }
    return trials;
}

// One plan's failure to run is that plan's. When none ran, the cause is the machine's.
void throwIfNoneCouldRun(const std::vector<Trial>& trials)
{
    if (std::ranges::any_of(trials, [](const Trial& trial) { return trial.measured.has_value(); }))
        return;
    for (const Trial& trial : trials) {
        if (trial.failure)
            throw Error(*trial.failure);
    }
}

void sortOutTheRest(const std::vector<Trial>& trials, const std::vector<std::size_t>& suite,
                    const BatchRequest& request, BatchResult& result)
{
    for (std::size_t index = 0; index < trials.size(); ++index) {
        const Trial& trial = trials[index];
        const auto heldBack = [&](Message reason) {
            HeldBack held{trial.plan().name, trial.stored.file, std::move(reason)};
            if (trial.measured) {
                held.certificate = trial.certificateFile;
                held.faults = trial.measured->certificate.faults;
            }
            return held;
        };
        if (std::ranges::count(suite, index) > 0)
            continue;
        if (!trial.measured && !trial.blocked)
            result.unmeasured.push_back(
                heldBack(trial.failure ? trial.failure->message() : text::noCampaignFitted()));
        else if (const auto why = whyRefused(trial, trials, request.minEdges))
            result.refused.push_back(heldBack(*why));
        else
            result.redundant.push_back(heldBack(text::addsTooLittle()));
    }
}

Ranking rankingOf(const std::vector<Trial>& trials, Project& project)
{
    std::vector<Standing> standings;
    for (const Trial& trial : trials) {
        if (auto standing = project.standing(trial.stored.id))
            standings.push_back(std::move(*standing));
    }
    return rank(std::move(standings));
}

void reportChange(TargetId target, Project& project, const Job& job)
{
    progress::PlansStored changed;
    for (const Standing& row : project.standings(target))
        changed.plans.push_back(row.id);
    job.report(changed);
}

} // namespace

BatchResult batch(const BatchRequest& request, const Backends& backends, const Job& job)
{
    const Budget budget(request.budgetSeconds, job.stop);
    const RunOptions& options = request.propose.options;
    const TargetRequest target =
        importProject(request.propose.target, options.project, backends, job);
    Library library = readLibrary(target, options.jobs, backends, job);
    const auto project = backends.openProject(options.project, OpenMode::CreateIfMissing);
    const Proposal proposal = proposeFor(library, request.propose, *project, job);
    std::vector<Trial> trials = trialsOf(proposal);

    std::optional<Rig> rig;
    try {
        const Knobs knobs{.maxLength = request.propose.maxLength};
        rig.emplace(library.target, knobs, std::vector<std::string>(), options, backends, *project,
                    Job{budget.token(), job.sink});
        Rounds rounds({request, library, *rig, budget, job, *project}, trials);
        rounds.survey();
        rounds.deepen();
    } catch (const Cancelled&) {
        job.throwIfCancelled();
        job.report(progress::Note{text::budgetSpent()});
    }

    throwIfNoneCouldRun(trials);

    job.stage(text::shippingSuite(), 1.0);
    BatchResult result{.targetId = proposal.targetId, .project = project->folder()};
    const std::vector<std::size_t> suite = chooseSuite(trials, request.minEdges);
    // A batch that has nothing to show leaves the last suite in place.
    if (!suite.empty())
        withdrawSuite(proposal.targetId, library.target, *project);
    for (const std::size_t index : suite)
        result.shipped.push_back(ship(trials[index], rig->dictionary(), backends, *project));
    sortOutTheRest(trials, suite, request, result);
    result.ranking = rankingOf(trials, *project);
    result.report = suiteFolder(result.project, library.target.name) / "REPORT.txt";
    writeFile(result.report, reportOf(result));
    reportChange(proposal.targetId, *project, job);
    return result;
}

} // namespace assay
