// D3: inputs that the library should accept must cause no fault. A few trivial ones are tried too.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "model/message/texts/dynamic_gates.def"

#include <cmath>

namespace assay {
namespace {

constexpr Code validInputCrash{"D3.VALID_INPUT_CRASH"};
constexpr Code trivialInputCrash{"D3.TRIVIAL_INPUT_CRASH"};
constexpr Code undefinedBehaviour{"D3.UNDEFINED_BEHAVIOUR"};
constexpr Code overLimit{"D3.OVER_LIMIT"};
constexpr Code unknownException{"D3.UNKNOWN_EXCEPTION"};

constexpr int maxProcessesForValid = 3; // each after the first follows a crash

// The longer ones get past the fixed-width slices, which are cut first.
std::vector<std::string> trivialInputs(const HarnessTrial& trial)
{
    return {trial.filler(0, 0),  trial.filler(1, 0),    trial.filler(1, 'A'),
            trial.filler(32, 0), trial.filler(32, 'A'), trial.filler(32, '0')};
}

struct Replays {
    std::vector<std::pair<Report, Fault>> faults;
    std::int64_t run = 0;
    std::int64_t clean = 0;
    bool timedOut = false;
};

Replays replayAll(HarnessTrial& trial, std::span<const std::string> left, int maxProcesses)
{
    Replays replays;
    const std::int64_t before = trial.inputsRun;
    for (int process = 0; process < maxProcesses && !left.empty() && !replays.timedOut; ++process) {
        const auto [run, faults, crashed] = trial.replay(left);
        for (std::size_t index = 0; index < faults.size(); ++index) {
            replays.faults.emplace_back(run.reports[index], faults[index]);
            replays.clean += trial.faults.culpritOf(faults[index]) == Culprit::Nobody ? 1 : 0;
        }
        replays.clean += std::ssize(run.times);
        replays.timedOut = run.timedOut;
        left = left.subspan(std::min(run.times.size() + 1, left.size()));
    }
    replays.run = trial.inputsRun - before;
    return replays;
}

void judge(const Report& report, const Fault& fault, const FaultLog& log, bool isFuzzersFind,
           Checked& found)
{
    const Place place = placeOf(fault);
    const Culprit culprit = log.culpritOf(fault);
    const bool isException = report.faultClass() == FaultClass::Exception;
    if (culprit == Culprit::Nobody)
        return; // a refusal, which D9 speaks of
    if (culprit == Culprit::Harness)
        found.block(validInputCrash, place,
                    text::faultOfHarness(describe(fault), *fault.harnessAtFault),
                    {text::faultOfHarnessFix()});
    else if (report.harm == Harm::Undefined)
        found.warn(undefinedBehaviour, place, text::validInputUndefined(describe(fault)),
                   {text::faultOfLibraryFix()});
    else if (report.harm == Harm::Exhaustion)
        found.warn(overLimit, place, text::validInputOutOfMemory(),
                   {text::validInputOverLimitFix()});
    else if (isException && culprit == Culprit::Unknown)
        found.warn(unknownException, place, text::validInputCrash(describe(fault)),
                   {text::faultOfLibraryFix()});
    else if (isFuzzersFind)
        found.warn(trivialInputCrash, place, text::validInputCrash(describe(fault)),
                   {text::faultOfLibraryFix()});
    else
        found.block(validInputCrash, place, text::validInputCrash(describe(fault)),
                    {text::validInputCrashFix()});

    if (std::ranges::count(found.violations, found.violations.back()) > 1)
        found.violations.pop_back();
}

// No library promises to accept a trivial input. Where the harness works on others, a crash on one
// is what a campaign would have found, unless it is the empty one, which no fuzzer gets past.
Checked judgeAll(const Replays& trivial, const Replays& valid, const HarnessTrial& trial)
{
    const bool harnessWorks = valid.run > 0 ? valid.clean > 0 : trivial.clean > 1;
    Checked found;
    for (const auto& [report, fault] : trivial.faults)
        judge(report, fault, trial.faults, harnessWorks && report.input != "", found);
    for (const auto& [report, fault] : valid.faults)
        judge(report, fault, trial.faults, false, found);
    if (trivial.timedOut || valid.timedOut)
        found.warn(overLimit, {}, text::validInputTimeout(std::lround(trial.replayLimit().count())),
                   {text::validInputOverLimitFix()});
    return found;
}

} // namespace

Verdict checkValidInput(HarnessTrial& trial)
{
    const std::vector<std::string> fillers = trivialInputs(trial);
    const std::vector<std::string> admitted = trial.admittedInputs();
    const Replays trivial = replayAll(trial, fillers, static_cast<int>(fillers.size()));
    const Replays valid =
        trivial.timedOut ? Replays() : replayAll(trial, admitted, maxProcessesForValid);

    Checked found = judgeAll(trivial, valid, trial);
    const bool blocked =
        std::ranges::count(found.violations, Severity::Block, &Violation::severity) > 0;
    if (!blocked && admitted.empty())
        return NotRun{trial.validInputs.empty() ? text::validInputNone()
                                                : text::validInputNoneAdmitted()};
    if (!blocked && valid.run == 0)
        return NotRun{text::validInputNeverReached()};

    found.evidence = {{"valid_inputs", text::measuredValidInputs(), std::ssize(admitted)},
                      {"valid_inputs_run", text::measuredValidInputsRun(), valid.run},
                      {"trivial_inputs_run", text::measuredTrivialInputsRun(), trivial.run}};
    return found;
}

} // namespace assay
