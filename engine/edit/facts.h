// Lets the user overrule the contract of a function or stub that a plan declares.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

// Records the claim as set by the user, in place of any fact on the same question.
Plan overrideFact(Plan plan, const Place& owner, Claim claim);
Plan removeFact(Plan plan, const Place& owner, const Claim& claim);

// Every claim that makes sense for the function's types.
std::vector<Claim> possibleClaims(const Function& function);

} // namespace assay
