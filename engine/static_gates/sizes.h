// How large a number can be at a step, and whether it is the size of a given buffer.
#pragma once

#include "engine/static_gates/plan_index.h"

namespace assay {

// Each takes values as valueAt gives them.

// The most that a value can be, by its nature or by the tests that lead to the step.
std::optional<std::uint64_t> largestAt(const PlanIndex& index, const Step& step,
                                       const Value& value);

// The call that returned a pointer or number, or wrote it through a parameter.
std::optional<CallSite> producerOf(const PlanIndex& index, const Value& value);

// The call of malloc, calloc or realloc that a buffer is from.
std::optional<CallSite> allocationOf(const PlanIndex& index, const Value& buffer);

// The bytes that such a call asks for, if it does so with numbers alone.
std::optional<std::uint64_t> bytesAllocated(const CallSite& allocation);

// Whether `size` is what the buffer was made with, what a call that made, filled or measured it
// reported, or its fellow in one struct.
bool belongsToBuffer(const PlanIndex& index, const Value& size, const Value& buffer);

} // namespace assay
