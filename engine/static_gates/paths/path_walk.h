// Follows all of a plan's paths at once: the arms of a choice are joined, and a loop is run until
// another turn shows nothing new. The time is polynomial however the plan branches.
#pragma once

#include "engine/static_gates/paths/step_effects.h"

namespace assay {

struct PathWalk {
    std::vector<ResourceEvent> events; // in source order, the leaks at the end last
    std::vector<std::string> unreachable;
    PathState beforeWatched;
};

PathWalk walkPaths(const PlanIndex& index, const Step* watched = nullptr);

// lifetimesOf, for a caller that already has the index.
Lifetimes lifetimesOf(const PlanIndex& index);

} // namespace assay
