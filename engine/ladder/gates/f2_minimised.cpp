// F2: the minimiser proposes a smaller input, and this gate sees for itself that it has the fault.
#include "engine/ladder/gates/finding_gates.h"
#include "engine/ladder/jvm/bare_runs.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code lostFault{"F2.LOST_FAULT"};
constexpr Code notReduced{"F2.NOT_REDUCED"};
constexpr Code unfinished{"F2.UNFINISHED"};

constexpr std::int64_t smallBytes = 64;
constexpr double poorRatio = 0.9;

bool keepsFault(const FindingTrial& trial, std::string_view smaller)
{
    return smaller == trial.original ||
           trial.seek(replayBuildOf(trial), {&smaller, 1}, trial.sameFault()).found;
}

} // namespace

Verdict checkMinimised(FindingTrial& trial)
{
    trial.requireReproduction();
    if (!trial.finding.minimised)
        return NotRun{text::f2NotMinimised()};
    const std::string smaller = readBytes(trial.project / trial.finding.minimised->kept);
    const auto before = std::ssize(trial.original);
    const auto after = std::ssize(smaller);
    const double ratio = before > 0 ? static_cast<double>(after) / static_cast<double>(before) : 1;

    Checked found{.evidence = {{"original_bytes", text::f2Original(), std::int64_t{before}},
                               {"minimised_bytes", text::f2Minimised(), std::int64_t{after}},
                               {"ratio", text::f2Ratio(), ratio}}};
    if (!keepsFault(trial, smaller)) {
        found.block(lostFault, {}, text::f2Lost(), {text::f2LostFix()});
        return found;
    }
    trial.input = smaller;
    if (before > smallBytes && ratio > poorRatio)
        found.note(notReduced, {}, text::f2NotReduced(after, before), {});
    if (!trial.finding.minimised->finished)
        found.note(unfinished, {}, text::f2Unfinished(), {});
    return found;
}

} // namespace assay
