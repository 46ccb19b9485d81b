// One further detector, on a build of the harness that is made for it.
#pragma once

#include "engine/dynamic_gates/trial.h"

namespace assay {

// Throws Error(CannotRun), naming the package, if the detector is not installed.
Flavour flavourFor(Detector profile, const Knobs& knobs, const Backends& backends,
                   const std::stop_token& stop);

// Tries the canary, replays the seeds and the corpus, and under a sanitizer fuzzes for a quarter of
// the campaign's time. Its faults go into the trial's log. It did not run if it cannot be built.
DetectorCheck runProfile(Detector profile, HarnessTrial& trial, LibrarySight& sight);

} // namespace assay
