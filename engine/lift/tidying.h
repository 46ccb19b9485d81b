// Finishes a plan that was lifted step by step.
#pragma once

#include "model/plan/plan.h"

namespace assay::usage {

// Each empty choice or attempt takes in the steps after it, and goes if there are none.
void nestWhatFollows(Sequence& steps);

// What only calls that were left out needed.
void removeUnusedDeclarations(Plan& plan);

void addOnce(std::vector<std::string>& ids, const std::string& id);

// A draw is its own opposite.
Condition oppositeOf(const Condition& condition);

} // namespace assay::usage
