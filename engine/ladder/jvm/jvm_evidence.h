// What the ladder asks of a finding that was made in a JVM, once F1 and F2 have run.
#pragma once

#include "engine/ladder/finding_trial.h"

namespace assay {

// Its target is Java, or its log is.
bool ranOnJvm(const Finding& finding);

// Sets the ruling, the blame, the second opinion and the control. A crash in JNI code has no
// ruling, and stays on the native ladder.
void gatherJvmEvidence(FindingTrial& trial);

// F3, which also turns down an exception that is within the library's contract.
Verdict checkRuling(const FindingTrial& trial);

} // namespace assay
