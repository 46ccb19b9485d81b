// D3: inputs that the library should accept, and a few trivial ones, must cause no fault.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "model/message/texts/dynamic_gates.def"

#include <cmath>

namespace assay {
namespace {

constexpr Code validInputCrash{"D3.VALID_INPUT_CRASH"};
constexpr Code undefinedBehaviour{"D3.UNDEFINED_BEHAVIOUR"};
constexpr Code overLimit{"D3.OVER_LIMIT"};

constexpr int maxProcesses = 3; // each after the first follows a crash

// The longer ones get past the fixed-width slices, which are cut first.
std::vector<std::string> trivialInputs(const HarnessTrial& trial)
{
    return {trial.filler(0, 0),  trial.filler(1, 0),    trial.filler(1, 'A'),
            trial.filler(32, 0), trial.filler(32, 'A'), trial.filler(32, '0')};
}

void judge(const Report& report, const Fault& fault, Checked& found)
{
    const Place place = placeOf(fault);
    if (fault.harnessAtFault)
        found.block(validInputCrash, place,
                    text::faultOfHarness(describe(fault), *fault.harnessAtFault),
                    {text::faultOfHarnessFix()});
    else if (report.harm == Harm::Undefined)
        found.warn(undefinedBehaviour, place, text::validInputUndefined(describe(fault)),
                   {text::faultOfLibraryFix()});
    else if (report.harm == Harm::Exhaustion)
        found.warn(overLimit, place, text::validInputOutOfMemory(),
                   {text::validInputOverLimitFix()});
    else
        found.block(validInputCrash, place, text::validInputCrash(describe(fault)),
                    {text::validInputCrashFix()});

    if (std::ranges::count(found.violations, found.violations.back()) > 1)
        found.violations.pop_back();
}

// Returns how many inputs it ran.
std::int64_t replayAll(HarnessTrial& trial, std::span<const std::string> left, Checked& found)
{
    const std::int64_t before = trial.inputsRun;
    for (int process = 0; process < maxProcesses && !left.empty(); ++process) {
        const auto [run, faults, crashed] = trial.replay(left);
        for (std::size_t index = 0; index < faults.size(); ++index)
            judge(run.reports[index], faults[index], found);
        if (run.timedOut) {
            found.warn(overLimit, {},
                       text::validInputTimeout(std::lround(trial.replayLimit().count())),
                       {text::validInputOverLimitFix()});
            break;
        }
        left = left.subspan(std::min(run.times.size() + 1, left.size()));
    }
    return trial.inputsRun - before;
}

} // namespace

Verdict checkValidInput(HarnessTrial& trial)
{
    std::vector<std::string> inputs = trivialInputs(trial);
    const std::int64_t trivial = std::ssize(inputs);
    std::ranges::move(trial.admittedInputs(), std::back_inserter(inputs));

    Checked found;
    const std::int64_t run = replayAll(trial, inputs, found);
    const bool blocked =
        std::ranges::count(found.violations, Severity::Block, &Violation::severity) > 0;
    if (!blocked && std::ssize(inputs) == trivial)
        return NotRun{trial.validInputs.empty() ? text::validInputNone()
                                                : text::validInputNoneAdmitted()};
    if (!blocked && run <= trivial)
        return NotRun{text::validInputNeverReached()};

    found.evidence = {
        {"valid_inputs", text::measuredValidInputs(), std::ssize(inputs) - trivial},
        {"valid_inputs_run", text::measuredValidInputsRun(),
         std::max<std::int64_t>(0, run - trivial)},
        {"trivial_inputs_run", text::measuredTrivialInputsRun(), std::min(run, trivial)}};
    return found;
}

} // namespace assay
