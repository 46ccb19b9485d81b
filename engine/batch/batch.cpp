#include "engine/batch/batch.h"

#include "engine/batch/finishing.h"
#include "engine/batch/report.h"
#include "engine/batch/rounds.h"
#include "engine/batch/searching.h"
#include "engine/batch/shipping.h"
#include "engine/batch/suite.h"
#include "engine/binary_library/binary_modules.h"
#include "engine/devices/devices.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/lift/lift.h"
#include "engine/target/import.h"
#include "engine/verify/signing.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/search.def"

#include <future>

namespace assay {
namespace {

constexpr double usageShare = 0.15; // of the budget, for reading tests and examples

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
    const bool searchShipped = !suite.empty() && trials[suite.front()].searched;
    const Message noCampaign = searchShipped ? text::searchTookItsTurn() : text::noCampaignFitted();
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
                heldBack(trial.failure ? trial.failure->message() : noCampaign));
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

// Builds the library on a thread of its own, which stops with the budget or with this object.
class RigInTheMaking {
public:
    RigInTheMaking(const Target& target, const Knobs& knobs, const RunOptions& options,
                   const Backends& backends, Project& project, const Job& job)
        : m_onStop(job.stop, [this] { m_stop.request_stop(); }),
          m_rig(std::async(std::launch::async, [=, this, &backends, &project] {
              return std::make_unique<Rig>(target, knobs, std::vector<std::string>(), options,
                                           backends, project, Job{m_stop.get_token(), job.sink});
          }))
    {
    }

    ~RigInTheMaking() { m_stop.request_stop(); }
    RigInTheMaking(const RigInTheMaking&) = delete;
    RigInTheMaking& operator=(const RigInTheMaking&) = delete;

    std::unique_ptr<Rig> take() { return m_rig.get(); }

private:
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_onStop;
    std::future<std::unique_ptr<Rig>> m_rig;
};

class Batch {
public:
    Batch(const BatchRequest& request, const Backends& backends, const Job& job)
        : m_request(request),
          m_job(job),
          m_budget(request.budgetSeconds, job.stop),
          m_library(
              readLibrary(importProject(request.propose.target, options().project, backends, job),
                          options().jobs, backends, job)),
          m_backends(backendsFor(backends, m_library.target)),
          m_project(backends.openProject(options().project, OpenMode::CreateIfMissing))
    {
    }

    BatchResult run()
    {
        const Knobs knobs = backendsCanSearch() ? knobsForSearch(m_library.target, m_request)
                                                : Knobs{.maxLength = m_request.propose.maxLength};
        RigInTheMaking rig(m_library.target, knobs, options(), m_backends, *m_project,
                           {m_budget.token(), m_job.sink});
        readUsage();
        proposePlans();
        try {
            m_rig = rig.take();
            if (backendsCanSearch())
                search(knobs);
            finishSuite(setting(), m_trials);
            if (suite().empty())
                measureProposedPlans();
        } catch (const Cancelled&) {
            m_job.throwIfCancelled();
        }
        if (m_rig)
            finishSuite(setting(), m_trials);
        if (m_budget.token().stop_requested())
            m_job.report(progress::Note{text::budgetSpent()});
        throwIfNoneCouldRun(m_trials);
        return shipSuite();
    }

private:
    const RunOptions& options() const { return m_request.propose.options; }
    bool backendsCanSearch() const { return m_backends.interpreter != nullptr; }
    std::vector<std::size_t> suite() const { return chooseSuite(m_trials, m_request.minEdges); }
    Rounds::Setting setting()
    {
        return {m_request, m_library, *m_rig, m_budget, m_job, *m_project};
    }

    void readUsage()
    {
        const Budget share(m_budget.total() * usageShare, m_budget.token());
        learnFromUsage(m_library, options().jobs, m_backends, {share.token(), m_job.sink});
    }

    void proposePlans()
    {
        const Proposal proposal = proposeFor(m_library, m_request.propose, *m_project, m_job);
        m_target = proposal.targetId;
        std::erase_if(m_trials, [](const Trial& trial) { return !trial.searched; });
        std::ranges::move(trialsOf(proposal), std::back_inserter(m_trials));
    }

    // Where neither edges nor blocks are counted, all that the search can do is to probe.
    void search(const Knobs& knobs)
    {
        try {
            m_searching.emplace(setting(), m_target, knobs, m_backends, m_trials);
            if (!m_library.target.sources.empty() || isBinaryLibrary(m_library.target))
                return m_searching->run();
            m_library.api = m_searching->probe();
        } catch (const Error& failure) {
            m_job.report(progress::Note{text::searchUnavailable(failure.message())});
            m_job.report(progress::Note{verbatim(failure.transcript().output)});
            return;
        }
        proposePlans();
    }

    void measureProposedPlans()
    {
        Rounds rounds(setting(), m_trials);
        rounds.survey();
        rounds.deepen();
    }

    BatchResult shipSuite()
    {
        m_job.stage(text::shippingSuite(), 1.0);
        BatchResult result{.targetId = m_target, .project = m_project->folder()};
        const std::vector<std::size_t> chosen = suite();
        if (m_searching)
            m_searching->keepFindingsMissingFrom(chosen);
        // A batch that has nothing to show leaves the last suite in place.
        if (!chosen.empty())
            withdrawSuite(m_target, m_library.target, *m_project);
        for (const std::size_t index : chosen) {
            const Trial& trial = m_trials[index];
            result.shipped.push_back(ship(trial, trial.dictionary.value_or(m_rig->dictionary()),
                                          m_request.signingKey, m_backends, *m_project));
        }
        if (!chosen.empty()) {
            result.suiteCertificate =
                certifySuite(m_trials, chosen, result.shipped, m_request.signingKey, *m_project);
        }
        sortOutTheRest(m_trials, chosen, m_request, result);
        result.ranking = rankingOf(m_trials, *m_project);
        result.report = suiteFolder(result.project, m_library.target.name) / "REPORT.txt";
        writeFile(result.report, reportOf(result));
        reportChange(m_target, *m_project, m_job);
        return result;
    }

    const BatchRequest& m_request;
    const Job& m_job;
    Budget m_budget;
    Library m_library;
    Backends m_backends;
    std::shared_ptr<Project> m_project;
    TargetId m_target = 0;
    std::vector<Trial> m_trials;
    std::unique_ptr<Rig> m_rig;
    std::optional<Searching> m_searching;
};

} // namespace

BatchResult batch(const BatchRequest& request, const Backends& backends, const Job& job)
{
    checkSigningKey(request.signingKey);
    BatchRequest placed = request;
    const Backends there = onDeviceOrAsPlatform(request.propose.options.device,
                                                placed.propose.platforms, backends, job);
    return Batch(placed, there, job).run();
}

} // namespace assay
