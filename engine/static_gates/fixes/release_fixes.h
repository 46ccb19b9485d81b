// Finds the function that releases a resource, and adds the call that a leak lacks.
#pragma once

#include "engine/static_gates/lifetimes.h"
#include "engine/static_gates/plan_index.h"
#include "model/verdict/verdict.h"

namespace assay {

// The parameter by which `function` would destroy this resource.
const Parameter* releasingParameter(const Function& function, const Resource& resource);

// The function that the creator's contract names, or else one that the plan declares for the
// type. One that is named but not declared is taken to have the resource as its only parameter.
std::optional<Function> releaserOf(const PlanIndex& index, const Resource& resource);

// Where its release belongs: before that of what it was made from if its last use allows, or else
// at the end of the plan.
Position endOfLife(const PlanIndex& index, const Lifetime& lifetime);

// Mends a Leaked or Overwritten event.
Fix addRelease(const PlanIndex& index, const Lifetime& lifetime, const LifeEvent& leak);

// Makes a destroying step call the resource's own releaser.
Fix useOwnReleaser(const PlanIndex& index, const Step& step, const Resource& resource);

} // namespace assay
