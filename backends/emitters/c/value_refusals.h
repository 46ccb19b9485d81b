// Refuses a value that is ill-formed, or that refers to nothing.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay::source {

// `parameter` is null unless the value is a named argument. Throws EmitRefused.
void checkValue(const Plan& plan, const Value& value, const Parameter* parameter,
                const Place& place);

void checkConstants(const Plan& plan, const std::vector<std::string>& constants,
                    const Place& place);

} // namespace assay::source
