// Writes build.sh, which builds a harness with nothing but a compiler.
#pragma once

#include "model/plan/plan.h"

namespace assay::source {

std::string writeBuildScript(const Plan& plan);

} // namespace assay::source
