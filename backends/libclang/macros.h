// The macros that are part of an API: integer constants, and those that stand for a function.
#pragma once

#include "backends/libclang/unit.h"
#include "engine/api/api_reader.h"

namespace assay::libclang {

// The compiler evaluates them, in a second parse of `includes`.
std::vector<NamedConstant> integerMacros(const Unit& unit, const std::vector<CXCursor>& macros,
                                         const std::string& includes,
                                         const std::vector<std::string>& flags);

// `#define init(s) init_(s, VERSION, sizeof(*s))` is added as an inline function `init`.
void addForwardingMacros(const Unit& unit, const std::vector<CXCursor>& macros,
                         HeaderReading& reading);

} // namespace assay::libclang
