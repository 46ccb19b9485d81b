// Finds out whether a crash needs a flag, option or number that the plan draws, and narrows that.
#pragma once

#include "engine/search/crash.h"
#include "engine/search/graft.h"

namespace assay::search {

// Only the suspect's own draws are varied. None if no choice among them avoids the crash.
std::optional<Repair> findRepair(const Bench& bench, const Plan& plan, const Graft& suspect,
                                 const Mishap& mishap);

} // namespace assay::search
