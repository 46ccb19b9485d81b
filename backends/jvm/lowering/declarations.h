// Declares each local in the innermost block where that changes nothing, so that an optional step
// pays for its own slices and buffers, and can become a method.
#pragma once

#include "backends/jvm/lowering/routine.h"

namespace assay::java {

void declareLocals(JavaRoutine& routine);

} // namespace assay::java
