#include "engine/dynamic_gates/trial.h"

#include "engine/jvm/jvm_backends.h"

#include <algorithm>

namespace assay {

Runnable HarnessTrial::runnable() const
{
    return {*backends.device, built.program.file, plan.knobs, built.program.file.parent_path()};
}

HarnessTrial::Replayed HarnessTrial::replay(std::span<const std::string> inputs)
{
    Replayed replayed{backends.fuzzer->replay(runnable(), inputs, replayLimit(), job.stop)};
    replayed.faults = faults.record(replayed.run.reports, job.stop);
    replayed.crashed = std::ranges::any_of(replayed.run.reports, &Report::endedRun);
    const std::size_t cutShort = replayed.crashed || replayed.run.timedOut ? 1 : 0;
    inputsRun +=
        static_cast<std::int64_t>(std::min(replayed.run.times.size() + cutShort, inputs.size()));
    return replayed;
}

Seconds HarnessTrial::replayLimit() const
{
    const int longest = isJvm(plan.target) ? 30 : 10; // a JVM's first input loads the classes
    const int knob = plan.knobs.timeoutSeconds;
    return Seconds(knob > 0 ? std::min(knob, longest) : longest);
}

std::vector<std::string> HarnessTrial::admittedInputs() const
{
    const Knobs& knobs = plan.knobs;
    std::vector<std::string> admitted;
    std::ranges::copy_if(validInputs, std::back_inserter(admitted), [&](const std::string& input) {
        return input.size() >= knobs.minLength &&
               (knobs.maxLength == 0 || input.size() <= knobs.maxLength);
    });
    return admitted;
}

const std::vector<std::string>& HarnessTrial::corpus() const
{
    return campaign ? campaign->corpus : campaignRequest.corpus;
}

std::string HarnessTrial::filler(std::uint64_t length, char byte) const
{
    const Knobs& knobs = plan.knobs;
    const std::uint64_t longest = knobs.maxLength == 0 ? mebibyte : knobs.maxLength;
    const std::uint64_t fitting =
        std::min({std::max(length, knobs.minLength), longest, std::uint64_t{mebibyte}});
    return std::string(fitting, byte);
}

} // namespace assay
