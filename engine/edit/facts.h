// Lets the user overrule the contract of a function that a plan declares.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// Records the claim as set by the user, in place of any fact on the same question.
Plan overrideFact(Plan plan, const std::string& function, Claim claim);
Plan removeFact(Plan plan, const std::string& function, const Claim& claim);

} // namespace assay
