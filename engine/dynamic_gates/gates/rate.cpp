// D5: one execution must be fast enough for a fuzzer to try many.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "model/message/texts/dynamic_gates.def"

#include <cmath>
#include <numeric>

namespace assay {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr Code tooSlow{"D5.TOO_SLOW"};
constexpr Milliseconds slowest{750};
constexpr Milliseconds hopeless{1000};

// A large seed can be slow in a harness that is quick on others. Not so the shortest inputs.
Severity severityOfSlowness(HarnessTrial& trial)
{
    const std::vector<std::string> shortest{trial.filler(1, 'A'), trial.filler(1, 0)};
    const HarnessTrial::Replayed replayed = trial.replay(shortest);
    const bool anyIsQuick =
        std::ranges::any_of(replayed.run.times, [](Seconds time) { return time < hopeless; });
    return anyIsQuick || replayed.crashed ? Severity::Warn : Severity::Block;
}

} // namespace

Verdict checkRate(HarnessTrial& trial)
{
    const Repeats& repeats = repeatsOf(trial);
    const Measurement inputBytes{"input_bytes", text::measuredInputBytes(),
                                 static_cast<std::int64_t>(repeats.inputBytes)};
    Checked found;
    if (repeats.timedOut) {
        found.report(severityOfSlowness(trial), tooSlow, {},
                     text::rateTimedOut(std::lround(trial.replayLimit().count())),
                     {text::rateTooSlowFix()});
        found.evidence = {inputBytes};
        return found;
    }
    if (repeats.times.empty())
        return NotRun{text::rateAlwaysFaults()};

    const Milliseconds mean =
        std::accumulate(repeats.times.begin(), repeats.times.end(), Seconds()) /
        repeats.times.size();
    if (mean > slowest)
        found.report(mean < hopeless ? Severity::Warn : severityOfSlowness(trial), tooSlow, {},
                     text::rateTooSlow(std::lround(mean.count()), std::lround(slowest.count())),
                     {text::rateTooSlowFix()});
    found.evidence = {{"mean_ms", text::measuredMeanMilliseconds(), mean.count()},
                      {"replays", text::measuredReplays(), std::ssize(repeats.times)},
                      inputBytes};
    return found;
}

} // namespace assay
