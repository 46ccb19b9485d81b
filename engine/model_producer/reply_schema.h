// The part of the plan format that a model writes. The functions with their contracts, the target
// and the knobs stay Assay's, so that a model cannot loosen what its plan is judged by.
#pragma once

#include "model/api/api.h"
#include "model/plan/plan.h"

namespace assay {

inline constexpr auto keysOfReply = words("slices", "resources", "scratch", "body");

// A JSON Schema whose calls are to these functions.
std::string replySchema(const std::vector<const ApiFunction*>& functions);

// The plan as a model would write it.
std::string asReply(const Plan& plan);

} // namespace assay
