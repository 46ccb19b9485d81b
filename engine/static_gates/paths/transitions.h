// How a call or a Put changes the tracks. Whether it should have is for life_rules.h to say.
#pragma once

#include "engine/static_gates/paths/path_state.h"
#include "engine/static_gates/plan_index.h"

namespace assay {

// The argument by which a call takes this resource from the harness. A C++ object that is only
// moved from is still the harness's to end.
const Argument* givenAway(const std::optional<CallSite>& site, const Resource& resource);

// Each takes the paths on which the step runs.

// Gives the resources that expire with what it destroys.
std::vector<std::size_t> performCall(const PlanIndex& index, const Step& step, PathState& state);

// The call does not return: it has what it always takes, and has made nothing.
void abandonCall(const PlanIndex& index, const Step& step, PathState& state);

void skipCreation(const Step& step, std::size_t resource, PathState& state);
void performPut(const PlanIndex& index, const Step& step, std::size_t target, PathState& state);

} // namespace assay
