// Decides how often each optional step of a harness is taken. Coverage grows with about the
// logarithm of time, so each step gets time in proportion to the edges that it has added.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

// From a tryout of the harness under boosted odds.
void measureCosts(Forest& forest, const GraftIds& grafts, const Tryout& tryout);

// One opening comes out as one in 1.
void setOdds(Forest& forest, const GraftIds& grafts);

} // namespace assay::search
