// Oracles that share nothing with the sanitizers, each run on a build that has none of those.
#pragma once

#include "engine/ladder/finding_trial.h"

namespace assay {

// Those that could see this kind of fault, in turn, until one does.
std::vector<SecondOpinion> askSecondOracles(const FindingTrial& trial);

// Each throws Error if it cannot be run. What it finds is the same fault, at the same place.
FindingTrial::Search askGuardPages(const FindingTrial& trial);
FindingTrial::Search askBoundsChecks(const FindingTrial& trial);
FindingTrial::Search askValgrind(const FindingTrial& trial);

// An access that is far enough out lands in no memory at all. How far that is depends on the
// allocator, so oracles may differ on it.
bool isSameViolation(FaultClass one, FaultClass other);

} // namespace assay
