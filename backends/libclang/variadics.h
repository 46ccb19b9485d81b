// The variable arguments that a function takes for each value of an option.
#pragma once

#include "backends/libclang/cursor.h"
#include "engine/api/body.h"

namespace assay::libclang {

// From each `switch` over a parameter, if the function is variadic or takes a va_list.
void addOptions(CXCursor function, Body& body);

} // namespace assay::libclang
