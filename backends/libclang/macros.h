// The macros that stand for a function.
#pragma once

#include "backends/libclang/macro_values.h"

namespace assay::libclang {

// `#define init(s) init_(s, VERSION, sizeof(*s))` is added as an inline function `init`.
void addForwardingMacros(const std::vector<PublicMacro>& macros, HeaderReading& reading);

} // namespace assay::libclang
