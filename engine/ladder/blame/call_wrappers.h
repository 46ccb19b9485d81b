// The C that stands between a harness and each function that it calls, for a call trace.
#pragma once

#include "model/api/function.h"

#include <span>

namespace assay {

const std::string& linkSymbolOf(const Function& function);

// Whether its arguments and result can be passed on as words and floating-point numbers.
bool canWrap(const Function& function);

// What is passed as a word, but has only 32 bits that count.
bool isNarrow(const Type& type);

// To follow resources/runtime/call_trace.c. A function is known by its position.
std::string wrappersFor(std::span<const Function* const> functions);

} // namespace assay
