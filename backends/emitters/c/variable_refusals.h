// Refuses a slice, resource, scratch or stub that is ill-formed. Each throws EmitRefused.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay::source {

void checkType(const Plan& plan, const std::string& name, const Place& place);
void checkSignature(const Plan& plan, const Function& function, const Place& place);

void checkSlice(const Plan& plan, const Slice& slice, const Place& place);
void checkResource(const Plan& plan, const Resource& resource, const Place& place);
void checkScratch(const Plan& plan, const Scratch& scratch, const Place& place);
void checkStub(const Plan& plan, const Stub& stub, const Place& place);

} // namespace assay::source
