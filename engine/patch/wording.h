// The words for a patch check's values, the same on the command line and in the window.
#pragma once

#include "model/message/message.h"
#include "model/patch/patch_check.h"

namespace assay {

Message describe(FaultFate fate);
Message describe(AttemptOutcome outcome);

// "heap-buffer-overflow in parse_string", or that the input runs clean.
Message describeCrash(const std::optional<CrashRecord>& crash);

} // namespace assay
