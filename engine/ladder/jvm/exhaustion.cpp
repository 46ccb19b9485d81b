#include "engine/ladder/jvm/exhaustion.h"

#include "engine/jvm/jvm_limits.h"
#include "engine/ladder/jvm/bare_runs.h"
#include "model/message/texts/jvm_findings.def"

#include <cmath>

namespace assay {
namespace {

constexpr std::int64_t defectBytesPerByte = 1000;
constexpr std::int64_t defectSlowdown = 100;
constexpr std::int64_t kibibyteCount = 1024;

// A quicker harness is not held to its own speed, or any pause would count as a defect.
constexpr Seconds leastTimeBudget{0.01};

ExceptionRuling exhaustionRuling(bool isDefect, const Message& measured, std::int64_t threshold)
{
    if (isDefect)
        return {ExceptionVerdict::Defect, text::exhaustionIsDefect(measured, threshold)};
    return {ExceptionVerdict::Contract, text::exhaustionInProportion(measured, threshold)};
}

// The run wanted more than its limit, so this is the least that it takes.
ExceptionRuling rulingOnMemory(const FindingTrial& trial)
{
    const bool isStack = trial.finding.crash.faultClass == FaultClass::StackExhaustion;
    const std::int64_t limitKb =
        isStack ? jvmStackKb : jvmHeapMb(trial.finding.origin.knobs) * kibibyteCount;
    const std::int64_t size = std::ssize(trial.input);
    const std::int64_t perByte = limitKb * kibibyteCount / std::max<std::int64_t>(1, size);
    return exhaustionRuling(perByte >= defectBytesPerByte,
                            isStack ? text::exhaustedStack(size, limitKb, perByte)
                                    : text::exhaustedHeap(size, limitKb / kibibyteCount, perByte),
                            defectBytesPerByte);
}

// The empty input sets the budget. Its first run loads classes, so the second is the one timed.
ExceptionRuling rulingOnTime(const FindingTrial& trial)
{
    const Seconds limit(trial.finding.origin.knobs.timeoutSeconds);
    const std::unique_ptr<ReplaySession> session = trial.open(bareBuildOf(trial));
    Seconds budget = leastTimeBudget;
    if (session->run("", {limit, false}, trial.job.stop).ending != Ending::TimedOut)
        budget = std::max(budget, session->run("", {limit, false}, trial.job.stop).elapsed);
    const std::int64_t times = std::llround(limit / budget);
    return exhaustionRuling(times >= defectSlowdown,
                            text::exhaustedTime(trial.finding.origin.knobs.timeoutSeconds, times,
                                                std::llround(budget.count() * 1000)),
                            defectSlowdown);
}

} // namespace

ExceptionRuling measureExhaustion(const FindingTrial& trial)
{
    trial.requireReproduction();
    return trial.isHang() ? rulingOnTime(trial) : rulingOnMemory(trial);
}

} // namespace assay
