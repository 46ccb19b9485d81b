// A jar comes with no samples, so the search gets some from the library itself.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

// What the library's writers make of a few texts, under the openings that write.
InputIds writtenSeeds(const State& state, const std::vector<Rivals<Graft>>& openings);

// A few inputs that each harness's main path reads to the end with no refusal.
InputIds acceptedInputs(const State& state);

} // namespace assay::search
