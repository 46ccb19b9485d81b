// What tests and examples pass to each parameter.
#pragma once

#include "engine/lift/usage_index.h"

namespace assay::usage {

// For a parameter, up to 200 texts of at most 4096 bytes, and 64 constants. A text may hold zeroes
// only if the parameter has a length.
decltype(Library::precedents) findPrecedents(const Index& index);

} // namespace assay::usage
