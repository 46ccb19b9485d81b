// Leaves it to the compiler to say which C++ functions a harness could call.
#pragma once

#include "backends/libclang/trial.h"
#include "model/api/api.h"

namespace assay::libclang {

// Gives the trial `assay_named<T>()` and `assay_moved<T>()`, an lvalue and an rvalue of any type.
void defineOperands(Trial& trial);

// Drops what is abstract, implicitly deleted or ambiguous, what needs a private type, and
// instances whose body does not compile.
void keepCallable(Api& api, const Trial& blank);

} // namespace assay::libclang
