// What tests show plainly about contracts.
#pragma once

#include "engine/api/library.h"
#include "engine/lift/trace.h"

namespace assay::usage {

// That a pointer may be null, what releases a result, and that an argument is taken over. The last
// two are learned only where the function's body was not read.
void learnTestedFacts(Library& library, const std::vector<Trace>& traces);

} // namespace assay::usage
