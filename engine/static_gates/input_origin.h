// Traces a value back to the slice or buffer that it comes from.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// The scratch that a value passes, by value or by address.
const Scratch* scratchPassed(const Plan& plan, const Value& value);

// The slice that a value is made from, directly or through scratch that starts from it.
const Slice* sliceBehind(const Plan& plan, const Value& value);

// The slice whose bytes a value points at.
const Slice* bytesBehind(const Plan& plan, const Value& value);

// The slice whose length a value is.
const Slice* lengthBehind(const Plan& plan, const Value& value);

// The scratch array that a value points at.
const Scratch* arrayBehind(const Plan& plan, const Value& value);

} // namespace assay
