// Chooses among the plans that can be lifted.
#pragma once

#include "engine/api/library.h"
#include "engine/lift/trace.h"

namespace assay::usage {

// Up to 30 that no static gate blocks and that differ in their calls: first whichever reaches the
// most that those before it do not.
std::vector<Plan> liftPlans(const Library& library, const std::vector<Trace>& traces);

} // namespace assay::usage
