// Judges a plan by running its harness.
#pragma once

#include "engine/dynamic_gates/trial.h"

namespace assay {

// D1 to D11, in order. Every gate runs, whatever an earlier one found.
GateResults runDynamicGates(Trial& trial);

// D1 to D11, for a plan that has no build.
GateResults dynamicGatesNotRun(const Message& reason);

// One a file, in gates/.
Verdict checkLiveness(Trial& trial);
Verdict checkValidInput(Trial& trial);
Verdict checkRate(Trial& trial);
Verdict checkDeterminism(Trial& trial);
Verdict checkKnobs(Trial& trial);
Verdict checkCampaign(Trial& trial);

} // namespace assay
