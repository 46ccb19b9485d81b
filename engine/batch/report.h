// A batch's result as text.
#pragma once

#include "engine/batch/batch.h"
#include "model/text/page.h"

namespace assay {

// The refused, redundant and unmeasured plans with their reasons, at most `limit` of each.
void addHeldBack(Page& page, const BatchResult& result, std::size_t limit);

// For REPORT.txt: everything, with paths relative to the project.
std::string reportOf(const BatchResult& result);

} // namespace assay
