// Sums up one function: reads its operations, knowing where their values came from, for what they
// do to its parameters and to the fields of structs.
#pragma once

#include "engine/api/value_flow.h"

namespace assay {

// How each field is used anywhere in the library, by its number.
using FieldUsages = std::map<int, Usage>;

Behaviour behaviourOf(const Body& body, const Surroundings& surroundings, FieldUsages& fields);

} // namespace assay
