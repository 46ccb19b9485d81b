#include "engine/batch/rounds.h"

#include "engine/batch/doubt.h"
#include "engine/batch/finishing.h"
#include "engine/batch/suite.h"
#include "engine/jobs/parallel.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/batch.def"

#include <cmath>

namespace assay {
namespace {

constexpr double surveyShare = 0.65; // of the time that is left once the library is built
constexpr double shortestCampaign = 1;
constexpr double assumedOverhead = 1.5;
constexpr double longestShare = 1.0 / 6; // of the whole budget, for one campaign
constexpr int mostPrunings = 3;

} // namespace

Rounds::Rounds(Setting setting, std::vector<Trial>& trials)
    : m_setting(setting),
      m_workers(workerCount(setting.request.propose.options.jobs)),
      m_trials(trials),
      m_schedule(setting.library)
{
    for (std::size_t index = 0; index < trials.size(); ++index) {
        if (!trials[index].blocked && !trials[index].searched)
            m_schedule.add(index, trials[index].plan());
    }
}

double Rounds::usualOverhead() const
{
    std::vector<double> sorted = m_overheads;
    std::ranges::sort(sorted);
    return sorted.empty() ? assumedOverhead : sorted[sorted.size() / 2];
}

void Rounds::survey()
{
    const BatchRequest& request = m_setting.request;
    const Budget& budget = m_setting.budget;
    const double time = request.campaignSeconds ? budget.left() - budget.forCostlyGates()
                                                : budget.left() * surveyShare;
    const double plans = std::min<double>(request.top, static_cast<double>(m_trials.size()));
    const double fitted = time / std::ceil(plans / m_workers) - assumedOverhead;
    const double seconds = request.campaignSeconds.value_or(
        std::max(shortestCampaign, std::min(fitted, budget.total() * longestShare / 2)));
    const double until = budget.spent() + time;

    inParallel(m_workers, m_workers, m_setting.job.stop,
               [&](std::size_t, const std::stop_token& stop) {
                   while (const auto index = nextToSurvey(seconds, until)) {
                       measure(*index, seconds, stop);
                       learnFrom(*index);
                   }
               });
}

// The survey runs on past its share of the time while there is nothing to ship.
std::optional<std::size_t> Rounds::nextToSurvey(double seconds, double until)
{
    const std::scoped_lock lock(m_mutex);
    const bool fits = m_setting.budget.spent() + seconds + usualOverhead() <= until;
    if (m_started >= m_setting.request.top || m_setting.budget.left() <= 0 ||
        (!fits && !chooseSuite(m_trials, m_setting.request.minEdges).empty()))
        return std::nullopt;
    ++m_started;
    return m_schedule.next();
}

void Rounds::measure(std::size_t index, double seconds, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    const Trial before = m_trials[index];
    lock.unlock();

    const Budget& budget = m_setting.budget;
    const double start = budget.spent();
    m_setting.job.stage(text::measuringPlan(before.plan().name), start / budget.total());
    CertifyOptions options = measuringOptions(m_setting, seconds);
    if (before.measured)
        options.startingInputs = before.measured->corpus;
    Certified certified;
    try {
        certified = m_setting.rig.certify(before.plan(), options, Job{stop});
    } catch (const Error& failure) {
        certified.obstacle = failure;
    }
    // With no campaign a proposed plan is unmeasured, or stands on what it showed before.
    const bool cutShort =
        certified.obstacle || (seconds > 0 && !isBlocked(certified.certificate.gates));
    if (cutShort && !certified.certificate.campaign) {
        lock.lock();
        m_trials[index].failure = certified.obstacle;
        return;
    }
    const Path file = m_setting.project.saveCertificate(before.stored.id, certified.certificate);
    m_setting.job.report(progress::PlansStored{{before.stored.id}});

    lock.lock();
    const auto& campaign = certified.certificate.campaign;
    m_overheads.push_back(budget.spent() - start - (campaign ? campaign->seconds : 0));
    m_trials[index].measured = std::move(certified);
    m_trials[index].certificateFile = file;
}

void Rounds::learnFrom(std::size_t index)
{
    const std::scoped_lock lock(m_mutex);
    const Trial& trial = m_trials[index];
    if (!trial.measured)
        return m_schedule.forget(index);
    if (!whyRefused(trial, m_trials, 0)) {
        m_schedule.record(index, trial.measured->edges.size());
        return;
    }
    m_schedule.forget(index);
    const auto doubt = doubtAbout(trial, m_trials);
    if (!doubt || doubt->step.empty() || trial.prunings == mostPrunings)
        return;

    const Plan smaller = pruned(trial.plan(), doubt->step);
    const auto isSame = [&](const Trial& other) { return other.plan().body == smaller.body; };
    const GatedPlan gated{smaller, validate(smaller)};
    if (std::ranges::any_of(m_trials, isSame) || isBlocked(gated.staticResults))
        return;
    const StoredPlan stored = m_setting.project.addPlans(trial.stored.target, {&gated, 1}).front();
    m_setting.job.report(progress::PlansStored{{stored.id}});
    m_schedule.add(m_trials.size(), stored.plan);
    m_trials.push_back({.stored = stored, .prunings = trial.prunings + 1});
}

void Rounds::deepen()
{
    if (m_setting.request.campaignSeconds)
        return;
    // A plan that crashes would spend the time on finding that crash again.
    std::vector<std::size_t> suite = chooseSuite(m_trials, m_setting.request.minEdges);
    std::erase_if(suite, [&](std::size_t index) {
        return std::ranges::any_of(m_trials[index].measured->certificate.faults, isCrash);
    });
    const Budget& budget = m_setting.budget;
    const double overhead = 2 * usualOverhead(); // a grown corpus takes longer to load and replay
    inParallel(
        suite.size(), m_workers, m_setting.job.stop,
        [&](std::size_t position, const std::stop_token& stop) {
            const std::size_t turnsLeft = (suite.size() - 1) / m_workers - position / m_workers + 1;
            const double share =
                (budget.left() - budget.forCostlyGates()) / static_cast<double>(turnsLeft) -
                overhead;
            if (share >= shortestCampaign)
                measure(suite[position], std::min(share, budget.total() * longestShare), stop);
        });
}

} // namespace assay
