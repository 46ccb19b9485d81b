// Widens the forest: tries the composer's extensions at its sites, and keeps those that add edges.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

// Until there is none left to try, or the time is up.
void extendForest(State& state, const Deadline& deadline);

} // namespace assay::search
