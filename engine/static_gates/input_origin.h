// Traces a value back to the slice or buffer that it comes from.
#pragma once

#include "engine/static_gates/plan_index.h"

namespace assay {

// What a size, pointer or handle holds at this step, if a Put before it set that; else `value`.
const Value& valueAt(const PlanIndex& index, const Step& step, const Value& value);

// The scratch that a value passes, by value or by address.
const Scratch* scratchPassed(const PlanIndex& index, const Value& value);
bool passesScratch(const PlanIndex& index, const Value& value, ScratchKind kind);

// The slice that a value is made from, directly or through scratch that starts from it.
const Slice* sliceBehind(const PlanIndex& index, const Value& value);

// The slice whose bytes a value points at.
const Slice* bytesBehind(const PlanIndex& index, const Value& value);
const Slice* bytesBehind(const Plan& plan, const Value& value);

// The slice whose length a value is.
const Slice* lengthBehind(const PlanIndex& index, const Value& value);
const Slice* lengthBehind(const Plan& plan, const Value& value);

// The scratch array that a value points at.
const Scratch* arrayBehind(const PlanIndex& index, const Value& value);

// Whether the fuzzer writes its content: it is neither a sample nor a piece of one.
bool isFromFuzzer(const PlanIndex& index, const Slice* slice);

} // namespace assay
