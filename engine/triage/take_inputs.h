// Replays crashing files on every core, and files their crashes as they come.
#pragma once

#include "engine/triage/triage_run.h"

namespace assay {

// What does not crash is tried again, since it may be flaky, and then in each alternative. On a
// stop it files what has run, and throws Cancelled.
void takeInputs(TriageRun& run, const std::vector<Path>& files, const FindingOrigin& origin,
                const std::vector<FindingOrigin>& alternatives);

} // namespace assay
