// Decides which of a harness's violations count, from its fidelity and its comments.
#pragma once

#include "engine/audit/report/audit_report.h"

namespace assay {

// Reads the files that the violations are in.
ScoredHarness scoreHarness(HarnessAudit audit);

} // namespace assay
