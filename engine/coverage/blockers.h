// Ranks the branches that went only one way by the unexecuted code behind them.
#pragma once

#include "engine/coverage/coverage_meter.h"
#include "engine/coverage/report.h"

namespace assay {

// Of the lines from `start` to `end` that hold code.
Share linesBetween(const LineCounts& lines, TextPoint start, TextPoint end);

// `counts` has one function a place. It reads the sources, for the names that they call.
std::vector<Blocker> findBlockers(const Counts& counts);

} // namespace assay
