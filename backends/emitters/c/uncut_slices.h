// Gives their values to the slices that take no bytes from the others: the whole input, windows,
// samples and pieces.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

// Fills in the setup of their variables.
void setUncutSlices(const Plan& plan, Variables& variables);

// Points the slice's variable at these bytes, or at a copy of them if it needs one.
Statement takeBytes(const Plan& plan, const Slice& slice, const Variables& variables,
                    const Operand& start, const std::string& size);

} // namespace assay::source
