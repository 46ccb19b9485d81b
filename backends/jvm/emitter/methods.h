// Moves parts of a wide harness into methods of their own. The JIT leaves a method of more than
// 8,000 bytes uncompiled, and a class file holds none of more than 65,535.
#pragma once

#include "backends/jvm/lowering/routine.h"

namespace assay::java {

struct HarnessMethod {
    std::string name;
    Locals parameters;
    JavaBlock body;
};

// The methods that `routine` now calls, in the order in which a reader meets them.
std::vector<HarnessMethod> splitIntoMethods(JavaRoutine& routine);

} // namespace assay::java
