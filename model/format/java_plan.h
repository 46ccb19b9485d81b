// A Java plan that a person wrote names its types and functions, and leaves the rest to follow.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// Reads each type that is only a spelling as Java's, and works out each missing linkName. What
// Assay wrote itself stays as it is.
void completeJavaPlan(Plan& plan);

} // namespace assay
