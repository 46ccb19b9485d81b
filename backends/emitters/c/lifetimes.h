// Where the life of a resource starts and ends.
#pragma once

#include "model/plan/plan.h"

#include <span>

namespace assay::source {

// Whether the step binds it, or puts something in it.
bool sets(const Step& step, const std::string& resource);

// Whether it may no longer count as created after the call.
bool ends(const Call& call, const std::string& resource);

// The steps from the first, which makes a C++ object, to the call of its destructor. Empty unless
// those are the whole of its one life, so that it can be a plain local.
std::span<const Step> lifeInOneBlock(const Plan& plan, std::span<const Step> steps);

} // namespace assay::source
