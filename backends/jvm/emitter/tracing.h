// Adds the calls of resources/jvm/harness/Trace.java, with which a harness explains an input.
#pragma once

#include "backends/jvm/lowering/routine.h"
#include "model/plan/plan.h"

namespace assay::java {

void addTracing(JavaRoutine& routine, const Plan& plan);

} // namespace assay::java
