// Random editing, for property tests.
#pragma once

#include "model/api/api.h"
#include "model/plan/plan.h"

#include <random>

namespace assay::test {

// Applies one of the editor's operations, with arguments that need not make sense. The same seed
// gives the same edits. Calls come from sampleApi().
Plan randomlyEdited(Plan plan, std::mt19937& random);

} // namespace assay::test
