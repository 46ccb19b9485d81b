// The example library under resources/example, as a target and a plan that tests can run.
#pragma once

#include "model/plan/plan.h"

namespace assay::test {

// The defect is a heap-buffer-overflow in the function `unescaped`. No sample triggers it.
enum class Defect { Planted, Repaired };
inline constexpr std::string_view exampleCrashingInput = R"(a = "\q")";

// Its paths are in the checkout.
Target exampleTarget(Defect defect = Defect::Planted);

// A sound plan. Its steps are `parse` (slice `input`, binds `conf`), `count`, `print` (binds
// `text`), `free_text` and `free`.
Plan examplePlan(Defect defect = Defect::Planted);

} // namespace assay::test
