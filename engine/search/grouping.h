// Sorts openings into a few harnesses. One whose inputs are a language of their own leads a
// harness; any other joins the harness whose corpus serves it best.
#pragma once

#include "engine/search/openings.h"

namespace assay::search {

// Adds those that bring something to the forest.
void groupIntoHarnesses(State& state, std::vector<Contender> contenders);

} // namespace assay::search
