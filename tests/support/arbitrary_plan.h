// Plans for property tests: every construct, and anything that a Plan value can hold.
#pragma once

#include "model/plan/plan.h"

#include <rapidcheck.h>

namespace assay::test {

// Seldom a sound one: references dangle, ids repeat, words are unknown and text is not UTF-8.
rc::Gen<Plan> arbitraryPlan();

} // namespace assay::test
