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

} // namespace

Verdict checkRate(HarnessTrial& trial)
{
    const Repeats& repeats = repeatsOf(trial);
    const Measurement inputBytes{"input_bytes", text::measuredInputBytes(),
                                 static_cast<std::int64_t>(repeats.inputBytes)};
    Checked found;
    if (repeats.timedOut) {
        found.warn(tooSlow, {}, text::rateTimedOut(std::lround(trial.replayLimit().count())),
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
        found.warn(tooSlow, {},
                   text::rateTooSlow(std::lround(mean.count()), std::lround(slowest.count())),
                   {text::rateTooSlowFix()});
    found.evidence = {{"mean_ms", text::measuredMeanMilliseconds(), mean.count()},
                      {"replays", text::measuredReplays(), std::ssize(repeats.times)},
                      inputBytes};
    return found;
}

} // namespace assay
