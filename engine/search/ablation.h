// Finds the graft that a crash of a wide plan needs, has it judged, and mends the forest.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

struct Incident {
    GraftIds grafts; // that the plan was made of
    Odds odds = always;
    Mishap mishap;
};

// On all workers. True if a graft was narrowed or removed.
bool resolve(State& state, std::vector<Incident> incidents);

} // namespace assay::search
