// Grades a lift with the static gates, and says what they find in the terms of the source.
#pragma once

#include "engine/audit/harness_lift.h"

namespace assay {

// Fills in the audit's violations and gates. Its fidelity and entry line must be set.
void judgeLift(const HarnessLift& lift, HarnessAudit& audit);

// Puts them into the audit, by line and each once, and in place of those that its gates have. Its
// fidelity must be set.
void recordViolations(std::vector<LocatedViolation> found, HarnessAudit& audit);

} // namespace assay
