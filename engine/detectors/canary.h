// Shows that a detector is at work in a program, by having it run a known defect. The defects are
// in resources/runtime/canary.c, which every driver of the gates links.
#pragma once

#include "engine/run/fuzzer.h"

namespace assay {

// Whether the knobs switch it on. They cannot ask for valgrind.
bool isAskedFor(Detector detector, const Knobs& knobs);

// Through the memory checker for valgrind, else through the fuzzer. Throws as those do.
ReplayRun replayUnder(Detector detector, const Runnable& runnable,
                      std::span<const std::string> inputs, Seconds timeEach,
                      const Backends& backends, const std::stop_token& stop);

// It passes if the canary is reported, and fails if not. It did not run if the program does not.
DetectorCheck tryCanary(Detector detector, const Runnable& runnable, const Backends& backends,
                        const std::stop_token& stop);

} // namespace assay
