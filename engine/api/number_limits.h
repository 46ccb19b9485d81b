// The limits that one function puts on its numbers and on the fields of structs.
#pragma once

#include "engine/api/uses.h"

namespace assay {

// Only a value that is handed on unchanged counts: a limit on `x + 1` is not one on `x`.
void addNumberLimits(const Body& body, const Surroundings& surroundings,
                     std::vector<ParameterBehaviour>& parameters, FieldUsages& fields);

} // namespace assay
