// Ends the harness's function: releases what the harness itself holds, on every way out.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

// `used` holds the words that the function reads, and `freed` what it took from the heap.
void addCleanup(Block& function, const Plan& plan, const Variables& variables, const Words& used,
                const std::vector<Operand>& freed);

} // namespace assay::source
