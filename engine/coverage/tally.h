// From a meter's counts to figures by function, line and blocker.
#pragma once

#include "engine/coverage/coverage_meter.h"
#include "engine/coverage/report.h"
#include "model/api/api.h"

namespace assay {

// Of the files among `provenance.inputs`, which leaves out the harnesses and the system's headers.
Coverage tallyCoverage(Counts counts, Provenance provenance, const Api& api);

} // namespace assay
