// Minimises the findings of a triage and puts them on the ladder, several at a time.
#pragma once

#include "engine/triage/triage_run.h"

namespace assay {

// Each result is stored as it comes. On a stop the best input so far is too, and it throws
// Cancelled.
void judgeFindings(TriageRun& run);

} // namespace assay
