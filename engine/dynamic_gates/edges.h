// Names a library's edges so that what two harnesses cover can be compared, although each program
// links different parts of the library at different addresses.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

namespace assay {

struct CoveredEdge;
struct Symbol;

// Sorted. An id means the same edge in every program that is linked with one build of a library.
using EdgeSet = std::vector<std::uint64_t>;

EdgeSet identifyEdges(const std::set<CoveredEdge>& covered, const std::vector<Symbol>& symbols);

} // namespace assay
