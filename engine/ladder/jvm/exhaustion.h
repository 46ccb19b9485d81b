// Tells a defect from a limit that any large enough input would reach.
#pragma once

#include "engine/ladder/finding_trial.h"

namespace assay {

// A Defect at 1,000 bytes of stack or heap for each byte of input, or at 100 times the time of a
// harmless input, and else a Contract. Throws Error if the fault does not come again.
ExceptionRuling measureExhaustion(const FindingTrial& trial);

} // namespace assay
