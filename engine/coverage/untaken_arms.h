// Puts the unexecuted code of a function down to the branches that kept runs from it. Counters do
// not say where a branch leads, so this goes by where regions lie in the text.
#pragma once

#include "engine/coverage/coverage_meter.h"

namespace assay {

struct UntakenArm {
    CountedBranch branch;
    bool isCase = false;
    std::vector<CountedRegion> regions; // none inside another
};

bool wentOneWay(const CountedBranch& branch);

std::vector<UntakenArm> untakenArmsOf(const CountedFunction& function);

} // namespace assay
