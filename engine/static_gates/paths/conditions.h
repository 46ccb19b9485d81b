// What the outcome of a choice's test tells about a resource.
#pragma once

#include "engine/static_gates/paths/path_state.h"
#include "engine/static_gates/plan_index.h"

namespace assay {

// The paths that take one arm. It understands Created and NotCreated, a comparison of a resource
// with NULL, and a comparison with a number of the result of a creator, of a call that takes a
// resource on success, or of an attempt.
PathState assuming(const PlanIndex& index, PathState state, const Condition& condition, bool holds);

} // namespace assay
