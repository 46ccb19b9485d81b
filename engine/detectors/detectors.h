// Finds out which detectors watch a harness, and how much of the library they see.
#pragma once

namespace assay {

struct HarnessTrial;

// Makes the builds and readings that checkDetectors() will ask for.
void prepareDetectors(HarnessTrial& trial);

// Proves those of the plan's knobs in the trial's own program, and runs its profiles. It fills in
// the trial's `detectors`, with one check for each Detector, and its `sight`.
void checkDetectors(HarnessTrial& trial);

} // namespace assay
