// Writes the body of a plan, and its raw blocks, as statements.
#pragma once

#include "backends/emitters/c/calls.h"

namespace assay::source {

Block writeSteps(const Plan& plan, Variables& variables, Rendering rendering);

// `step` is empty for the prologue and the epilogue.
Block rawBlocksAt(const Plan& plan, RawPosition position, const std::string& step = {});

} // namespace assay::source
