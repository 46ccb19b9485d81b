// Brings a plan that came from a file into a project.
#pragma once

#include "engine/project/project.h"

namespace assay {

// Gates it and adds it as Project::addPlans does, so it may come back with a numbered name. Its
// target is added too, unless the project has one of that name.
StoredPlan importPlan(Project& project, const Plan& plan);

// What a user would have typed to arrive at this target.
TargetRequest requestFor(const Target& target);

} // namespace assay
