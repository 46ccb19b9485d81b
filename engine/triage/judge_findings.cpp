#include "engine/triage/judge_findings.h"

#include "engine/cluster/triage_tasks.h"
#include "engine/desktop/pruning.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/ladder/ladder.h"
#include "engine/minimise/minimise_crash.h"
#include "engine/ordering.h"
#include "engine/program/program_replayer.h"
#include "engine/triage/finding_summary.h"
#include "engine/triage/jvm/minimise_on_jvm.h"
#include "model/file/digest.h"
#include "model/message/texts/triage.def"

#include <atomic>

namespace assay {
namespace {

constexpr Seconds minimisingBudget{20};
constexpr Seconds hangBudget{6};
constexpr Seconds quickRun{2};    // a smaller input may hang, and is not waited out
constexpr Seconds quickHang{0.2}; // the result is checked against the whole limit afterwards
constexpr int mostStarts = 12;    // a flaky input may not show its fault at once
constexpr int hangsCost = 4;      // in runs of a slow program

struct Docket {
    NamedSubject* subject = nullptr;
    std::unique_ptr<Ladder> ladder;
    std::vector<FindingId> findings;
};

// For a program whose runs take seconds. None is cut short, and the count of them is the limit.
std::optional<MinimisedCrash> minimiseWithin(int runs, const Backends& backends,
                                             CrashToMinimise crash, Seconds limit, const Job& job)
{
    const Replayer& replayer = *backends.replayer;
    int prunings = 0;
    const std::string pruned = withoutNeedlessChunks(
        *backends.desktop, std::string(crash.input), runs / 2, [&](std::string_view smaller) {
            ++prunings;
            return crash.hasSameFault(replayer.open(crash.target)->run(smaller, {limit}, job.stop));
        });
    crash.input = pruned;

    std::stop_source spent;
    const std::stop_callback onStop(job.stop, [&] { spent.request_stop(); });
    std::atomic<int> left = runs - prunings;
    crash.hasSameFault = [&, test = crash.hasSameFault](const Replayed& replayed) {
        if (--left < 0)
            spent.request_stop();
        return test(replayed);
    };
    crash.options.time = limit;
    crash.budget.reset();
    crash.workers = 1;
    MinimisedCrash result = minimiseCrash(replayer, crash, {spent.get_token(), job.sink});
    result.testsRun += prunings;
    return result.reproduced ? std::optional(std::move(result)) : std::nullopt;
}

// None if the input no longer has the fault.
std::optional<MinimisedCrash> shrink(TriageRun& run, const Finding& finding, int workers,
                                     const Job& job)
{
    NamedSubject& subject = run.subjectFor(finding.origin);
    CrashNamer& namer = subject.namer(job);
    const Replayer& replayer = *subject.subject().backends().replayer;
    const RunBudget allowed = runBudgetOf(subject.subject().backends());
    const IgnoredFrames ignored = run.store.ignoredFrames();
    const std::string input = readBytes(run.store.folder() / finding.inputs.front().kept);
    const bool hangs = finding.crash.faultClass == FaultClass::Timeout;
    const Seconds limit(finding.origin.knobs.timeoutSeconds);

    const auto hasSameFault = [&](const Replayed& replayed) {
        const Report* report = mainReport(replayed.reports);
        return report != nullptr && report->kind == finding.crash.kind &&
               isSameFault(namer.recordOf(*report, {}), finding.crash, ignored);
    };
    CrashToMinimise crash{.target = subject.replayTarget(job),
                          .input = input,
                          .hasSameFault = hasSameFault,
                          .options = {hangs ? quickHang : std::min(quickRun, limit),
                                      finding.crash.faultClass == FaultClass::Leak},
                          .workers = workers,
                          .budget = hangs ? hangBudget : minimisingBudget};
    if (allowed.minimisingRuns)
        return minimiseWithin(*allowed.minimisingRuns / (hangs ? hangsCost : 1),
                              subject.subject().backends(), crash, limit, job);
    const bool onJvm = isJvm(finding.origin.target);
    const auto minimise = [&] {
        return onJvm ? minimiseOnJvm(replayer, crash, finding.crash, job)
                     : minimiseCrash(replayer, crash, job);
    };
    MinimisedCrash result = minimise();
    crash.options.time = hangs ? std::min(quickRun, limit) : limit;
    for (int start = 1; !result.reproduced && start < (hangs || onJvm ? 2 : mostStarts); ++start) {
        job.throwIfCancelled();
        result = minimise();
    }
    if (!result.reproduced)
        return std::nullopt;
    if (hangs && result.input != input &&
        !hasSameFault(replayer.open(crash.target)->run(result.input, {limit, false}, job.stop)))
        result = {.input = input, .reproduced = true, .testsRun = result.testsRun};
    return result;
}

Finding minimiseFinding(TriageRun& run, const Finding& finding, int workers, const Job& job)
{
    const std::optional<MinimisedCrash> result = shrink(run, finding, workers, job);
    std::optional<MinimisedInput> minimised;
    if (result)
        minimised = {.sha256 = sha256(result->input),
                     .size = std::ssize(result->input),
                     .kept = run.store.keepFile(result->input),
                     .originalSize = finding.inputs.front().size,
                     .testsRun = result->testsRun,
                     .finished = result->finished};
    return run.store.update(finding.id, [&](Finding& stored) {
        const bool isCutShort = job.stop.stop_requested();
        if (minimised &&
            !(isCutShort && stored.minimised && stored.minimised->size <= minimised->size))
            stored.minimised = minimised;
    });
}

void judge(TriageRun& run, const Ladder& ladder, const Finding& finding,
           const FindingContext& context, const Job& job)
{
    job.stage(text::triageJudging(labelOf(finding.id)));
    Judgement judgement = ladder.judge(finding, context, job);
    run.store.update(finding.id, [&](Finding& stored) { stored.judgement = std::move(judgement); });
    run.announce({finding.id});
}

// Over several subjects, a check is as good as its worst result.
void keepWorst(FindingGateResults& audit, const FindingGateResults& more)
{
    const auto badness = [](const FindingGateResult& result) {
        constexpr std::array order{Outcome::NotApplicable, Outcome::Pass, Outcome::NotRun,
                                   Outcome::Fail};
        return std::ranges::find(order, result.outcome()) - order.begin();
    };
    for (const FindingGateResult& result : more) {
        const auto own = std::ranges::find(audit, result.gate, &FindingGateResult::gate);
        if (own == audit.end())
            audit.push_back(result);
        else if (badness(result) > badness(*own))
            *own = result;
    }
}

void audit(TriageRun& run, const std::vector<Docket>& dockets)
{
    run.job.stage(text::triageAuditing());
    FindingGateResults results;
    for (const Docket& docket : dockets) {
        std::vector<Finding> findings;
        for (const FindingId id : docket.findings)
            findings.push_back(requireFinding(run.store, id));
        keepWorst(results, docket.ladder->audit(findings, run.store.folder(), run.job));
    }
    run.store.setAudit(results);
    run.result.audit = std::move(results);
}

} // namespace

std::optional<Message> minimiseAndJudge(TriageRun& run, const Ladder& ladder, Finding finding,
                                        const FindingContext& context, int workers, const Job& job)
{
    std::optional<Message> problem;
    try {
        job.stage(text::triageMinimising(labelOf(finding.id)));
        if (finding.bestInput())
            finding = minimiseFinding(run, finding, workers, job);
    } catch (const Error& error) {
        problem = error.message();
    }
    run.announce({finding.id});
    job.throwIfCancelled();
    judge(run, ladder, finding, context, job);
    return problem;
}

void judgeFindings(TriageRun& run)
{
    std::vector<Docket> dockets;
    std::vector<std::pair<Finding, const Ladder*>> cases;
    for (const FindingId id : run.toJudge) {
        Finding finding = requireFinding(run.store, id);
        NamedSubject& subject = run.subjectFor(finding.origin);
        auto docket = std::ranges::find(dockets, &subject, &Docket::subject);
        if (docket == dockets.end())
            docket = dockets.insert(
                docket,
                {&subject, std::make_unique<Ladder>(subject.subject(), run.store.ignoredFrames())});
        docket->findings.push_back(id);
        cases.emplace_back(std::move(finding), docket->ladder.get());
    }
    if (cases.empty())
        return;

    // Hangs take longest, so they start first.
    moveToFront(
        cases, [](const auto& each) { return each.first.crash.faultClass == FaultClass::Timeout; });
    const FindingContext context = FindingContext::of(run.store);
    const int workersEach = std::max(1, run.workers / static_cast<int>(cases.size()));
    std::vector<std::optional<Message>> problems(cases.size());
    const auto work = [&](std::size_t index, const std::stop_token& stop) {
        const auto& [finding, ladder] = cases[index];
        if (const auto why =
                minimiseAndJudge(run, *ladder, finding, context, workersEach, {stop, run.job.sink}))
            problems[index] = text::triageNotReplayed(labelOf(finding.id), *why);
    };
    if (run.cluster)
        judgeOnCluster(run);
    else
        inParallel(cases.size(), run.workers, run.job.stop, work);
    for (const std::optional<Message>& problem : problems) {
        if (problem)
            run.remark(*problem);
    }
    audit(run, dockets);
}

} // namespace assay
