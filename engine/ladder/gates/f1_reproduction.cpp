// F1: how often the input shows the same fault.
#include "engine/jvm/jvm_backends.h"
#include "engine/ladder/gates/finding_gates.h"
#include "engine/ladder/jvm/bare_runs.h"
#include "engine/program/program_replayer.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code noReproduction{"F1.NO_REPRO"};
constexpr Code flaky{"F1.FLAKY"};
constexpr Code otherFault{"F1.OTHER_FAULT"};

constexpr int usualRuns = 10;
constexpr int hangRuns = 2;
constexpr int jvmEndingRuns = 3;
constexpr int runsInOneProcess = 4; // a new one has its memory at other addresses

// Other builds and changed inputs may be slower, but a hang among them must not cost a timeout.
constexpr int slowdown = 20;
constexpr Seconds shortestLimit{3};

// A rare fault is given more runs before it is said not to come.
bool needsAnotherRun(const FindingTrial& trial, const Reproduction& count)
{
    if (trial.isHang())
        return count.runs < hangRuns;
    if (endsItsJvm(trial.finding))
        return count.runs < jvmEndingRuns;
    if (const auto allowed = runBudgetOf(trial.rig.backends()).reproductions)
        return count.runs < *allowed;
    return count.runs < (count.hits > 0 ? usualRuns : FindingTrial::mostAttempts);
}

struct Replays {
    Reproduction count;
    std::optional<CrashRecord> other;
    Seconds longest{};
};

Replays replay(const FindingTrial& trial)
{
    const LadderBuild build = replayBuildOf(trial);
    std::unique_ptr<ReplaySession> session;
    const int runsEach = isJvm(trial.finding.origin.target) ? usualRuns : runsInOneProcess;
    Replays replays;
    int hangs = 0;
    for (Reproduction& count = replays.count; needsAnotherRun(trial, count) && hangs < hangRuns;) {
        if (count.runs++ % runsEach == 0)
            session = trial.open(build);
        const std::vector<SeenFault> seen = trial.play(build, *session, trial.original);
        if (const auto same = std::ranges::find_if(seen, trial.sameFault()); same != seen.end()) {
            ++count.hits;
            replays.longest = std::max(replays.longest, same->elapsed);
        } else if (!seen.empty()) {
            ++count.otherFaults;
            replays.other = seen.back().crash;
            hangs += replays.other->faultClass == FaultClass::Timeout ? 1 : 0;
        }
    }
    return replays;
}

} // namespace

Verdict checkReproduction(FindingTrial& trial)
{
    const auto [count, other, longest] = replay(trial);
    trial.judgement.reproduction = count;
    trial.timeLimit = std::min(trial.timeLimit, std::max(shortestLimit, slowdown * longest));

    Checked found{.evidence = {{"reproduce_rate", text::f1Rate(), count.rate()},
                               {"hits", text::f1Hits(), std::int64_t{count.hits}},
                               {"runs", text::f1Runs(), std::int64_t{count.runs}}}};
    if (trial.isHang())
        found.evidence.push_back({"seconds_each", text::f1SecondsEach(), trial.timeLimit.count()});
    if (count.hits == 0)
        found.block(noReproduction, {}, text::f1None(count.runs), {text::f1NoneFix()});
    else if (count.hits < count.runs)
        found.warn(flaky, {}, text::f1Flaky(count.hits, count.runs), {text::f1FlakyFix()});
    if (other)
        found.note(otherFault, {}, text::f1Other(count.otherFaults, describe(*other)), {});
    return found;
}

} // namespace assay
