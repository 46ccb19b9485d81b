// What the library may do to the memory that a harness lends it.
#pragma once

#include "model/plan/plan.h"

namespace assay::source {

// A C string, or bytes that the library may write to, which the fuzzer's own buffer forbids.
bool needsCopy(const Plan& plan, const Slice& slice);

// Whether it is known to be only written, so that what an earlier run left in it cannot matter.
bool isOnlyOutput(const Plan& plan, const Scratch& buffer);

// Whether the plan has optional steps, and no other step is given this scratch or resource.
bool isOnlyForOptionalSteps(const Plan& plan, const std::string& id);

bool isBuffer(const Scratch& scratch);

// Whether it is made at its first use, and held until the execution ends.
bool isMadeOnDemand(const Plan& plan, const Scratch& scratch);

bool isHeldByPointer(const Resource& resource);

// Whether the callee is handed the address of this pointer, and so may change it.
bool isPassedByAddress(const Resource& resource, const Type& parameter);

Type typeOf(const Scratch& scratch);

} // namespace assay::source
