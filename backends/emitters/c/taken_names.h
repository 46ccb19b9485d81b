// The names that no variable of a harness may take.
#pragma once

#include "backends/emitters/source/names.h"
#include "model/plan/plan.h"

namespace assay::source {

// Those of the language and of the harness's own helpers.
Names reservedNames(const Target& target);

// With those of the library that the plan mentions.
Names namesTakenIn(const Plan& plan);

void avoidNamesIn(const Function& function, Names& names);

} // namespace assay::source
