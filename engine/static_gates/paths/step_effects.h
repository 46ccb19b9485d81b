// What one step does to the resources, and the events that it is for them.
#pragma once

#include "engine/static_gates/lifetimes.h"
#include "engine/static_gates/paths/path_state.h"
#include "engine/static_gates/plan_index.h"

namespace assay {

struct ResourceEvent {
    std::size_t resource = 0; // its index in the plan
    LifeEvent event;
};

// Before the first step.
PathState initialState(const PlanIndex& index);

// Advances `state` over the step itself: its guards and call, its assignment, or the fields that
// its test reads. `abandoned`, if given, gets the paths on which a call does not return.
std::vector<ResourceEvent> runStep(const PlanIndex& index, const Step& step, PathState& state,
                                   PathState* abandoned);

// What is leaked by leaving the harness, at an exit or, with none, at the end.
std::vector<ResourceEvent> leaksOnLeaving(const PlanIndex& index, const Step* exit,
                                          const PathState& state);

} // namespace assay
