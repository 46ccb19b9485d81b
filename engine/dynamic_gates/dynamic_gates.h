// Judges a plan by running its harness.
#pragma once

#include "engine/dynamic_gates/trial.h"

namespace assay {

// D1 to D11, in that order, though each runs after those whose results it reads. Every gate runs,
// whatever an earlier one found. One that lacks a tool, or meets the deadline, is `not_run`.
GateResults runDynamicGates(HarnessTrial& trial);

// D1 to D11, for a plan that has no build.
GateResults dynamicGatesNotRun(const Message& reason);

// One a file, in gates/.
Verdict checkLiveness(HarnessTrial& trial);
Verdict checkPositiveControl(HarnessTrial& trial);
Verdict checkValidInput(HarnessTrial& trial);
Verdict checkSinks(HarnessTrial& trial);
Verdict checkRate(HarnessTrial& trial);
Verdict checkDeterminism(HarnessTrial& trial);
Verdict checkKnobs(HarnessTrial& trial);
Verdict checkCampaign(HarnessTrial& trial);

} // namespace assay
