// Adds a call with its arguments already wired from the types and the contract.
#pragma once

#include "engine/edit/edited.h"
#include "model/api/api.h"

namespace assay {

// Declares the function, passes live resources (the `selected` one first), slices with their
// lengths and scratch for outputs, binds what it creates, names what it destroys, and guards it.
// At the end of the plan, it goes before the destruction of a resource that it needs.
// An `api` supplies enumerators, the signatures of stubs, and the releaser of what the call
// creates.
Edited addCall(Plan plan, const Function& function, const Position& at = {},
               const Place& selected = {}, const Api* api = nullptr);

} // namespace assay
