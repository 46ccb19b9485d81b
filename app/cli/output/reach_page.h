// Reach and coverage, for a person.
#pragma once

#include "engine/coverage/reach.h"
#include "model/text/page.h"

namespace assay::cli {

// Each list is cut at `limit`.
Page reachPage(const ReachResult& result, std::size_t limit);

} // namespace assay::cli
