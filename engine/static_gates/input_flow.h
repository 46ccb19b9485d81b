// Follows the input from its slices to the library's calls.
#pragma once

#include "engine/static_gates/plan_index.h"

#include <unordered_set>

namespace assay {

struct InputFlow {
    std::unordered_set<const Slice*> slicesRead;
    std::size_t callsFed = 0; // not those of the C or C++ library, which only pass it on
};

InputFlow inputFlowOf(const PlanIndex& index);

} // namespace assay
