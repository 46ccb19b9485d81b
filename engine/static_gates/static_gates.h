// Judges a plan with no compiler. Every gate runs, whatever an earlier one found.
#pragma once

#include "model/verdict/verdict.h"

namespace assay {

// S0 to S6, in order. It never throws, however wrong the plan is.
GateResults validate(const Plan& plan);

} // namespace assay
