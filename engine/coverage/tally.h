// From a meter's counts to figures by function, line and blocker.
#pragma once

#include "engine/coverage/coverage_meter.h"
#include "engine/coverage/report.h"
#include "model/api/api.h"

namespace assay {

// Of the files among `provenance.inputs`, which leaves out the harnesses and the system's headers.
Coverage tallyCoverage(Counts counts, Provenance provenance, const Api& api);

// The counts of those files alone, with the instances of each template joined.
Counts ownCounts(Counts counts, const std::vector<FileDigest>& inputs);

std::vector<FileCoverage> filesOf(const Counts& counts);

} // namespace assay
