// Runs a fuzzer in a trial's folder. All of a trial's state is in that folder, so the same calls
// start it, and resume it after a pause or a kill.
#pragma once

#include "engine/fuzzers/build.h"
#include "engine/run/device.h"
#include "engine/seeds/starting_inputs.h"

namespace assay {

// One stretch of a trial.
struct Stint {
    Path folder;
    Seconds time{}; // that is left
    std::uint64_t seed = 0;
    std::optional<std::int64_t> memoryBytes; // in place of the knobs' limit
};

// Writes the seeds and the dictionary. It leaves a folder that has them as it is.
void stockTrial(const BuiltFuzzer& fuzzer, const StartingInputs& inputs, const Path& folder);

// Readies a stocked folder, and gives the command for one process. Its arguments name files
// relative to the folder, into which the programs are linked.
Command trialCommand(const BuiltFuzzer& fuzzer, const Stint& stint);

// Until the time is up, or the fuzzer ends of its own accord as with `-runs=N`. It starts the
// fuzzer again after each crash. Throws Cancelled on a stop, and Error(CannotRun), with what the
// fuzzer said, if it cannot go on. It may overrun by a few seconds.
void runStint(const BuiltFuzzer& fuzzer, const Stint& stint, const Device& device,
              const std::stop_token& stop);

} // namespace assay
