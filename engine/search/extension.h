// Widens the forest: tries the composer's extensions at its sites, and keeps those that add edges.
#pragma once

#include "engine/search/grouping.h"

namespace assay::search {

// Until there is none left to try, or the time is up. The minor openings that still add
// something are taken in once each function has had its first try.
void extendForest(State& state, std::vector<Applicant> minor, const Deadline& deadline);

} // namespace assay::search
