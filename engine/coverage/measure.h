// Replays each shipped harness's corpus on a build that counts source regions.
#pragma once

#include "engine/api/library.h"
#include "engine/coverage/basis.h"

namespace assay {

// Leaves the provenance's key to the caller. Throws Error(BadInput) if there is no input or no
// source.
Coverage measureCoverage(const Library& library, const std::vector<ReplayedHarness>& suite,
                         const Path& cacheFolder, int jobs, const Backends& backends,
                         const Job& job);

} // namespace assay
