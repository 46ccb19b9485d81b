// A plan's steps as Java statements, whose locals are not yet declared.
#pragma once

#include "backends/jvm/lowering/variables.h"

namespace assay::java {

JavaBlock lowerSteps(const Plan& plan, JavaVariables& variables);

} // namespace assay::java
