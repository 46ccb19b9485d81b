// Connects a call's parameter to a resource, slice, scratch or stub of the right type.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

std::vector<Place> connectable(const Plan& plan, const std::string& step,
                               const std::string& parameter);

// The parameter's length or capacity, the call's guards and what it destroys follow the change.
// A `source` that is not connectable changes nothing.
Plan connect(Plan plan, const std::string& step, const std::string& parameter, const Place& source);

// Sets one argument and nothing else.
Plan setArgument(Plan plan, const std::string& step, const std::string& parameter, Value value);

} // namespace assay
