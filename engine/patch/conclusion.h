// From the ledger to the verdict, and to the files that a check keeps.
#pragma once

#include "engine/patch/attempts.h"
#include "engine/patch/trees.h"

namespace assay::patch {

struct CheckKeeping {
    const Trees& trees;
    Project& project;
    Path folder; // the check's own
};

// Fills in the check's attempts, faults and verdict. Accepted plans join the project.
void conclude(PatchCheck& check, const TestStand& stand, const std::deque<TriedHarness>& tried,
              const CheckKeeping& keeping, const Job& job);

} // namespace assay::patch
