// Judges a plan by running its harness.
#pragma once

#include "engine/dynamic_gates/trial.h"

namespace assay {

// D1 to D11, in that order, though each runs after those whose results it reads. Every gate runs,
// whatever an earlier one found. One that lacks a tool, or meets the deadline, is `not_run`.
GateResults runDynamicGates(HarnessTrial& trial);

// Fills in those that an earlier run left out, and judges D9 again.
void runCostlyGates(HarnessTrial& trial, GateResults& results);

// D1 to D11, for a plan that has no build.
GateResults dynamicGatesNotRun(const Message& reason);

// One a file, in gates/.
Verdict checkLiveness(HarnessTrial& trial);
Verdict checkBytecodeLiveness(HarnessTrial& trial);
Verdict checkPositiveControl(HarnessTrial& trial);
Verdict checkValidInput(HarnessTrial& trial);
Verdict checkSinks(HarnessTrial& trial);
Verdict checkRate(HarnessTrial& trial);
Verdict checkDeterminism(HarnessTrial& trial);
Verdict checkKnobs(HarnessTrial& trial);
Verdict checkCampaign(HarnessTrial& trial);
Verdict checkProvenance(HarnessTrial& trial);
Verdict checkIsolation(HarnessTrial& trial);
Verdict checkConsistency(HarnessTrial& trial);

// Builds what checkConsistency will ask for.
void prepareInterpreter(HarnessTrial& trial);

} // namespace assay
