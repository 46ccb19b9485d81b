// Adds the instances of a library's templates to its API, by having the compiler make them.
#pragma once

#include "backends/libclang/declarations.h"
#include "backends/libclang/trial.h"

namespace assay::libclang {

// `instances` are spelled `ns::Box<int>` or `ns::get<int>`; those of other templates are ignored.
// A function template whose first parameter can be bytes is also instantiated for them.
void addInstances(const WalkFindings& findings, const std::set<std::string>& instances,
                  FunctionReader& functions, Trial trial);

} // namespace assay::libclang
