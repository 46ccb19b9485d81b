// One execution of a Java plan, as docs/java-harnesses.md describes it.
#pragma once

#include "backends/jvm/lowering/routine.h"
#include "model/plan/plan.h"

namespace assay::java {

// Throws only EmitRefused, however wrong the plan is.
JavaRoutine lowerPlan(const Plan& plan);

} // namespace assay::java
