// What constants and callees are called, and what literals hold.
#pragma once

#include "backends/libclang/cursor.h"

namespace assay::libclang {

// All the bytes of a string literal, zeroes too. None for a wide one.
std::optional<std::string> bytesOfLiteral(CXCursor literal);

// None unless it is finite.
std::optional<std::string> digitsOfReal(CXCursor literal);

// The identifier that an expression is written with first, which may be a macro's. May be empty.
std::string leadingWordOf(CXCursor expression);

// With its namespaces and classes.
std::string calleeNameOf(CXCursor function);

bool takesObject(CXCursor function);

} // namespace assay::libclang
