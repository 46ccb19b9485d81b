// The evidence of rungs 4 and 5: changes bytes of the user's own input, and watches the fault. The
// changed inputs are thrown away, and none is chosen for where it makes the program go.
#pragma once

#include "engine/ladder/finding_trial.h"

namespace assay {

// Throws Error, with the reason, if nothing could be measured.
std::vector<ByteControl> measureControl(const FindingTrial& trial);

// Likewise, of the index, length or class that a Java exception names.
ByteControl measureOperandControl(const FindingTrial& trial, const LadderBuild& build);

} // namespace assay
