// Replays each shipped harness's corpus on a build that counts source regions.
#pragma once

#include "engine/api/library.h"
#include "engine/coverage/basis.h"

namespace assay {

// Throws Error(BadInput) if there is no suite, no input or no source to measure.
Coverage measureCoverage(const Library& library, const std::vector<SuiteMember>& suite,
                         const Path& cacheFolder, int jobs, const Backends& backends,
                         const Job& job);

} // namespace assay
