#include "engine/patch/inquiry.h"

#include "engine/jobs/parallel.h"
#include "engine/patch/producers.h"
#include "engine/patch/wording.h"
#include "model/message/texts/patch.def"
#include "model/message/texts/search.def"

#include <algorithm>

namespace assay::patch {
namespace {

// Of the time for the inquiry. What they leave goes to fuzzing the patched code.
constexpr double shareOfModel = 0.3;
constexpr double shareOfProposed = 0.3;
constexpr double shareOfSearch = 0.1;
constexpr double shareOfSearched = 0.12;

constexpr double searchOverrun = 2.5; // it has the interpreter to link, too
constexpr double slotsForUsersHarness = 2;
constexpr double slotsBetweenWaves = 3;
constexpr double slotWhileScreening = 0.4;
constexpr double shareOfMinimising = 0.5; // of what is left, as is the next
constexpr double shareOfCounting = 0.7;
constexpr int mostSlotsForMinimising = 8;
constexpr std::size_t mostUnacceptedMeasured = 3;

bool hasPassed(const Deadline& deadline)
{
    return deadline.token().stop_requested();
}

ReplyJudgement replyJudgementOf(const HarnessAttempt& attempt)
{
    constexpr std::array outcomes{ReplyOutcome::Accepted, ReplyOutcome::Blocked,
                                  ReplyOutcome::DoesNotCompile, ReplyOutcome::DidNotTrigger};
    return {outcomes.at(static_cast<std::size_t>(attempt.outcome)), attempt.reasons};
}

} // namespace

ModelGoal goalFor(const Region& region, const Covered& covered)
{
    ModelGoal goal{.diff = unifiedText(region.diff()), .entryPoints = region.entryPoints()};
    for (int node = 0; node < std::ssize(region.graph()); ++node) {
        const RegionFunction& function = region.graph()[node];
        if (function.role != RegionRole::Caller && !covered.nodes.contains(node))
            goal.uncovered.push_back(function.name);
    }
    for (const CrashRecord& crash : covered.crashes)
        goal.signatures.push_back(inWords(describeCrash(crash)));
    return goal;
}

Inquiry::Inquiry(const TestStand& stand, const PatchRequest& request, Steering steering,
                 const Deadline& budget, const Job& job)
    : m_stand(stand),
      m_request(request),
      m_budget(budget),
      m_job(job),
      m_workers(workerCount(request.options.jobs)),
      m_steering(std::move(steering)),
      m_attempts(stand, request.wanted, m_over),
      m_coverage(stand, m_workers)
{
}

void Inquiry::run(Seconds time, ModelProducer* model)
{
    const Deadline deadline(time, m_budget.token());
    const std::stop_callback onTimeUp(deadline.token(), [this] { m_over.request_stop(); });
    try {
        if (!m_request.harness.empty())
            tryUsersHarness();
        if (model != nullptr)
            askModel(*model, time * shareOfModel);
        tryPlans(time * shareOfProposed);
        const bool needsMore =
            m_attempts.accepted() == 0 || m_steering.hasUntriedWayIn() || !m_steering.hasPlans();
        if (room() > 0 && needsMore) {
            search(time * shareOfSearch);
            tryPlans(time * shareOfSearched);
        }
        // Further plans and longer campaigns take turns.
        while (room() > 0 && m_steering.hasPlans()) {
            pursue(m_stand.slot * slotsBetweenWaves);
            tryWave();
        }
        pursue(time);
    } catch (const Cancelled&) {
        m_job.throwIfCancelled();
    }
}

int Inquiry::room() const
{
    if (m_over.stop_requested())
        throw Cancelled();
    return std::min(m_request.wanted - m_attempts.accepted(),
                    m_request.attempts - m_attempts.tried());
}

void Inquiry::stage(const Message& doing) const
{
    m_job.stage(doing, std::min(1.0, m_budget.spent().count() / m_request.budgetSeconds));
}

HarnessAttempt Inquiry::judge(PatchCandidate candidate, Seconds time, const std::stop_token& stop)
{
    stage(text::patchTrying(candidate.plan.name, m_attempts.accepted(), m_request.wanted));
    HarnessAttempt attempt = m_attempts.judge(std::move(candidate), time, stop);
    m_job.report(progress::Note{text::patchTried(attempt.name, describe(attempt.outcome))});
    return attempt;
}

void Inquiry::tryUsersHarness()
{
    const std::stop_token stop = m_over.get_token();
    const HarnessAttempt attempt =
        judge(usersHarness(m_request.harness, m_stand, m_workers, Job{stop}, m_remarks),
              m_stand.slot * slotsForUsersHarness, stop);
    if (attempt.outcome == AttemptOutcome::DoesNotBuild)
        throw Error(ErrorKind::BadInput, text::patchHarnessDoesNotBuild(m_request.harness),
                    {{}, attempt.reasons.empty() ? "" : inWords(attempt.reasons.front())});
    if (attempt.outcome == AttemptOutcome::Blocked) {
        for (const Message& reason : attempt.reasons)
            m_remarks.push_back(text::patchHarnessBlocked(m_request.harness, reason));
    }
}

// It has half of the places, so that Assay's own plans are always tried too.
void Inquiry::askModel(ModelProducer& model, Seconds time)
{
    const Deadline deadline(time, m_over.get_token());
    const int mostAccepted = m_attempts.accepted() + (m_request.wanted + 1) / 2;
    const PlanJudge judgePlan = [&](const Plan& plan) {
        return replyJudgementOf(judge({plan}, m_stand.slot, m_over.get_token()));
    };
    try {
        while (room() > 0 && m_attempts.accepted() < mostAccepted &&
               m_attempts.tried() <= m_request.attempts / 2) {
            learnCoverage();
            const int triedBefore = m_attempts.tried();
            ModelAttempt reply = model.next(goalFor(m_stand.region, m_covered), judgePlan,
                                            {deadline.token(), m_job.sink});
            if (m_attempts.tried() > triedBefore)
                continue;
            std::vector<Message>& reasons = reply.judgement.reasons;
            reasons.insert(reasons.begin(), describe(reply.judgement.outcome));
            m_attempts.count({"reply_" + std::to_string(triedBefore + 1), "model",
                              AttemptOutcome::Blocked, std::move(reasons)});
        }
    } catch (const Error& error) {
        m_remarks.push_back(text::patchModelFailed(error.message()));
    } catch (const Cancelled&) {
        if (!m_over.stop_requested())
            m_remarks.push_back(text::patchModelOutOfTime());
    }
}

void Inquiry::tryPlans(Seconds time)
{
    const Deadline deadline(time, {});
    while (room() > 0 && m_steering.hasPlans() && !hasPassed(deadline))
        tryWave();
}

// One plan for each core, steered by what the earlier ones covered.
void Inquiry::tryWave()
{
    learnCoverage();
    std::vector<PatchCandidate> wave;
    while (std::ssize(wave) < std::min(m_workers, room())) {
        std::optional<PatchCandidate> next = m_steering.next(m_covered);
        if (!next)
            break;
        wave.push_back(std::move(*next));
    }
    // The right plan for a reproducer shows itself at once.
    const bool isScreening = m_stand.reproducer && m_attempts.accepted() == 0;
    const Seconds slot = m_stand.slot * (isScreening ? slotWhileScreening : 1);
    inParallel(wave.size(), m_workers, m_over.get_token(),
               [&](std::size_t index, const std::stop_token& stop) {
                   judge(std::move(wave[index]), slot, stop);
               });
}

void Inquiry::search(Seconds time)
{
    stage(text::patchSearching());
    const Deadline deadline(time * searchOverrun, m_over.get_token());
    try {
        if (m_stand.backends.interpreter)
            m_steering.offer(searchedPlans(m_stand, time, m_workers, Job{deadline.token()}));
    } catch (const Error& error) {
        m_remarks.push_back(text::searchUnavailable(error.message()));
    } catch (const Cancelled&) {
        if (!m_over.stop_requested())
            m_remarks.push_back(text::patchSearchOutOfTime());
    }
}

// A round that has begun runs to its end.
void Inquiry::pursue(Seconds time)
{
    const Deadline deadline(time, {});
    inParallel(m_workers, m_workers, m_over.get_token(),
               [&](std::size_t /*lane*/, const std::stop_token& stop) {
                   for (bool goesOn = true;
                        goesOn && !hasPassed(deadline) && !stop.stop_requested();) {
                       stage(m_attempts.accepted() > 0 ? text::patchFuzzingPatched()
                                                       : text::patchSeekingTrigger());
                       goesOn = m_attempts.pursue(stop);
                   }
               });
}

// With no tool to measure it, the call graph alone steers.
void Inquiry::learnCoverage()
{
    const std::stop_token stop = m_over.get_token();
    m_covered.crashes = m_stand.ledger.targets();
    std::vector<const TriedHarness*> fresh;
    for (const TriedHarness& each : m_attempts.all()) {
        if (each.record.outcome == AttemptOutcome::Accepted &&
            m_counted.insert(each.twin->attempt()).second)
            fresh.push_back(&each);
    }
    if (fresh.empty())
        return;
    try {
        inParallel(fresh.size(), m_workers, stop, [&](std::size_t at, const std::stop_token& own) {
            m_coverage.add(*fresh[at], Side::Before, own);
        });
        const std::vector<RegionFunction> graph = m_coverage.read(stop).graph;
        for (int node = 0; node < std::ssize(graph); ++node) {
            if (graph[node].before.value_or(LinesRun()).run > 0)
                m_covered.nodes.insert(node);
        }
    } catch (const Error& error) {
        m_job.report(progress::Note{error.message()});
    }
}

void Inquiry::minimiseWitnesses()
{
    std::vector<LedgerRow> rows = m_stand.ledger.rows();
    std::erase_if(rows, [](const LedgerRow& row) { return !row.ruling.isWitness; });
    if (rows.empty())
        return;
    stage(text::patchMinimising());
    std::deque<TriedHarness>& all = m_attempts.all();
    const TriedHarness& first = all.front();
    const Seconds share = m_budget.left().value_or(Seconds(0)) * shareOfMinimising;
    const Seconds timeEach =
        std::min(share / static_cast<double>(rows.size()), m_stand.slot * mostSlotsForMinimising);
    try {
        inParallel(rows.size(), m_workers, m_budget.token(),
                   [&](std::size_t index, const std::stop_token& stop) {
                       const InputComparison& example = rows[index].example;
                       const CrashRecord& crash =
                           example.find(rows[index].group, Side::After)->crash;
                       // The user can do most with an input for their own harness.
                       const bool asksUsers = first.passedGates && !first.isOut() &&
                                              first.twin->candidate().isUsers &&
                                              example.attempt != 0;
                       if (asksUsers &&
                           first.twin->minimise(example.input, crash, Side::After, timeEach, stop))
                           return;
                       all[example.attempt].twin->minimise(example.input, crash, Side::After,
                                                           timeEach, stop);
                   });
    } catch (const Cancelled&) {
        m_job.throwIfCancelled();
    }
}

// It leaves time to read the counts, so that a part is better than none.
void Inquiry::addCoverageOf(const std::vector<const TriedHarness*>& harnesses)
{
    const Deadline deadline(m_budget.left().value_or(Seconds(0)) * shareOfCounting,
                            m_budget.token());
    try {
        inParallel(harnesses.size() * bothSides.size(), m_workers, deadline.token(),
                   [&](std::size_t index, const std::stop_token& stop) {
                       m_coverage.add(*harnesses[index / bothSides.size()],
                                      bothSides.at(index % bothSides.size()), stop);
                   });
    } catch (const Cancelled&) {
        m_remarks.push_back(text::patchPartlyMeasured());
    }
}

CoveredRegion Inquiry::measureRegion()
{
    stage(text::patchMeasuring());
    const bool anyAccepted = m_attempts.accepted() > 0;
    std::vector<const TriedHarness*> counted;
    for (const TriedHarness& each : m_attempts.all()) {
        if (each.twin)
            each.twin->rest();
        if (anyAccepted ? each.record.outcome == AttemptOutcome::Accepted
                        : !each.isOut() && counted.size() < mostUnacceptedMeasured)
            counted.push_back(&each);
    }
    try {
        addCoverageOf(counted);
        return m_coverage.read(m_budget.token());
    } catch (const Error& error) {
        m_remarks.push_back(text::patchNotMeasured(error.message()));
    } catch (const Cancelled&) {
        m_job.throwIfCancelled();
        m_remarks.push_back(text::patchNotMeasured(text::patchBudgetSpent()));
    }
    return {m_stand.region.graph()};
}

} // namespace assay::patch
