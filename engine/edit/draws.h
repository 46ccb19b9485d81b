// Gives each new draw a salt of its own, so that no two go the same way on every input.
#pragma once

#include "model/plan/plan.h"

namespace assay {

std::uint32_t freshSalt(const Plan& plan);

// The test of a new optional step.
Condition freshDraw(const Plan& plan);

// Changes those of the clip's salts that the plan uses already.
void saltApart(Plan& clip, const Plan& plan);

} // namespace assay
