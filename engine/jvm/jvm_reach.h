// How much of a Java library each of its functions can lead to.
#pragma once

#include "engine/api/library.h"

namespace assay {

// Fills in each function's reach, and the library's `bodies` and `statements`. `bodies` is as in
// ClassReading.
//
// Sets of single methods would be too large, so what BodyEvidence numbers are groups: the methods
// that are reached by exactly the same functions. In a very large library, each function's set
// keeps only its largest groups. Its `reach` is exact all the same.
void addJvmReach(Library& library, const std::vector<int>& bodies, const Job& job);

} // namespace assay
