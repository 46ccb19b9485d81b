// D6: the same input must have the same outcome each time.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "model/message/texts/dynamic_gates.def"

#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr Code flaky{"D6.FLAKY"};
constexpr Code multiOutcome{"D6.MULTI_OUTCOME"};

} // namespace

Verdict checkDeterminism(HarnessTrial& trial)
{
    const Repeats& repeats = repeatsOf(trial);
    const std::int64_t replays = std::ssize(repeats.times) + repeats.faulted;
    if (replays < 2)
        return NotRun{text::determinismTimedOut()};

    Checked found;
    const bool comesAndGoes = repeats.faulted > 0 && !repeats.times.empty();
    if (comesAndGoes && repeats.harnessFault)
        found.block(flaky, placeOf(*repeats.harnessFault),
                    text::determinismFlakyHarness(repeats.faulted, replays,
                                                  describe(*repeats.harnessFault)),
                    {text::determinismFix()});
    else if (comesAndGoes)
        found.warn(flaky, {}, text::determinismFlaky(repeats.faulted, replays),
                   {text::determinismFix()});
    if (repeats.faultKinds.size() > 1)
        found.note(multiOutcome, {},
                   text::determinismOutcomes(fmt::to_string(fmt::join(repeats.faultKinds, ", "))),
                   {text::determinismFix()});
    found.evidence = {
        {"fault_rate", text::measuredFaultRate(), repeats.faulted / static_cast<double>(replays)},
        {"replays", text::measuredReplays(), replays},
        {"processes", text::measuredProcesses(), std::int64_t{repeats.processes}}};
    return found;
}

} // namespace assay
