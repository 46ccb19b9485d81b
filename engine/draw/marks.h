// Says which part of a drawing bears each violation.
#pragma once

#include "model/verdict/verdict.h"

namespace assay {

// The gravest comes first in each list.
using Marks = std::map<Place, std::vector<Violation>>;

// A function's violation goes on each call of it. One whose place has no node goes on the plan.
Marks marksOf(const Plan& plan, const GateResults& results);

} // namespace assay
