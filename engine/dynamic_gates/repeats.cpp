#include "engine/dynamic_gates/repeats.h"

#include "engine/dynamic_gates/trial.h"
#include "engine/jvm/jvm_backends.h"

#include <algorithm>

namespace assay {
namespace {

// Several processes, since addresses differ between them; a small one first, in case it is slow.
const std::vector<std::size_t> replaysInProcess{4, 18, 18};
const std::vector<std::size_t> replaysInJvm{5, 37}; // each loads the classes anew
constexpr Seconds enoughTime{2};

std::string typicalInput(const HarnessTrial& trial)
{
    std::vector<std::string> inputs = trial.admittedInputs();
    if (inputs.empty())
        return trial.filler(16, 'A');
    std::ranges::sort(inputs, {}, &std::string::size);
    return inputs[inputs.size() / 2];
}

void add(Repeats& repeats, const HarnessTrial::Replayed& replayed, const FaultLog& log)
{
    ++repeats.processes;
    std::ranges::copy(replayed.run.times, std::back_inserter(repeats.times));
    repeats.timedOut = replayed.run.timedOut;
    repeats.faulted += replayed.crashed ? 1 : 0;
    for (const Fault& fault : replayed.faults) {
        if (isUndefinedBehaviour(fault))
            continue;
        repeats.faultKinds.insert(fault.kind);
        if (log.convicts(fault))
            repeats.harnessFault = fault;
    }
}

} // namespace

const Repeats& repeatsOf(HarnessTrial& trial)
{
    if (trial.repeats)
        return *trial.repeats;
    const std::string input = typicalInput(trial);
    Repeats repeats{.inputBytes = input.size()};
    const bool isOnJvm = isJvm(trial.plan.target);
    for (std::size_t count : isOnJvm ? replaysInJvm : replaysInProcess) {
        if (!repeats.times.empty() && repeats.times.back() * count > enoughTime)
            count = isOnJvm ? 2 : 1;
        HarnessTrial::Replayed replayed = trial.replay(std::vector(count, input));
        if (std::vector<Seconds>& times = replayed.run.times; isOnJvm && times.size() > 1)
            times.erase(times.begin()); // it went on loading classes
        add(repeats, replayed, trial.faults);
        if (repeats.timedOut)
            break;
    }
    return trial.repeats.emplace(std::move(repeats));
}

} // namespace assay
