// Findings as a SARIF 2.1.0 log, for code hosts and editors.
#pragma once

#include "engine/followup/finding_report.h"

namespace assay {

// Paths in the library are relative to the base SRCROOT.
std::string findingsAsSarif(std::span<const ReportedFinding> findings);

} // namespace assay
