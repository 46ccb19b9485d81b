// Starts plans, and adds the variables that their steps refer to.
#pragma once

#include "engine/edit/edited.h"

namespace assay {

Plan emptyPlan(const Target& target);

// A copy for the user to change, under a name that is not among `takenNames`.
Plan duplicatePlan(Plan plan, const std::vector<std::string>& takenNames);

// Each takes `id` as a wish, and makes it a C identifier that the plan does not use yet.
// The first slice of variable length is the remainder; later ones are bounded and go before it.
Edited addSlice(Plan plan, SliceKind kind, const std::string& id = {});
Edited addScratch(Plan plan, Scratch scratch);
Edited addResource(Plan plan, Resource resource);

} // namespace assay
