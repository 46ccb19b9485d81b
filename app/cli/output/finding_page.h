// Findings, laid out for a person.
#pragma once

#include "model/file/files.h"
#include "model/finding/finding.h"
#include "model/text/page.h"

namespace assay::cli {

// One row each, the strongest first, and then why each is one finding. `project` is as it was
// typed.
void addFindings(Page& page, std::vector<Finding> findings, const Path& project);

// Nothing if there are no results.
void addFindingGates(Page& page, const Message& heading, const FindingGateResults& results);

void addFinding(Page& page, const Finding& finding, const Path& project, bool verbose);

} // namespace assay::cli
