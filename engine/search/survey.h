// Runs grafts that were kept, each on its own, over many of their opening's inputs.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

struct Survey {
    std::vector<Run> runs; // that came to a clean end
    Tryout tryout;
};

// In the order given, on all workers. Each is credited with the edges that it adds, and a crash is
// resolved, which may remove it.
std::vector<Survey> survey(State& state, const GraftIds& grafts, std::uint32_t firstRoll);

} // namespace assay::search
