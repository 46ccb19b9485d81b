// Grows a corpus for the openings that deserve one.
#pragma once

#include "engine/search/openings.h"

namespace assay::search {

// Short campaigns for those that promise most, and more for those that keep growing. One that
// proves wrong is dropped.
void growCorpora(State& state, std::vector<Contender>& contenders, const Deadline& deadline);

} // namespace assay::search
