// Chooses each argument of a new call from its parameter's type and the function's contract.
#pragma once

#include "model/api/api.h"
#include "model/plan/edit.h"

namespace assay {

struct CallRequest {
    const Function& function;
    Position at;
    Place selected;
    const Api* api = nullptr;
};

// Declares in `plan` the slices, scratch, stubs and resources that the call needs. The arguments
// are in the order of the parameters.
Call wiredCall(Plan& plan, const CallRequest& request);

// The stub to add for a callback. None if its signature is not known, or is variadic.
std::optional<Stub> stubFor(const Function& function, const Parameter& parameter, const Api& api);

// Whether a parameter that is given no other instruction would take this resource.
bool wouldTake(const Function& function, const Parameter& parameter, const Resource& resource);

} // namespace assay
