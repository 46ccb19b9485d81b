// Tells the faults that a patch is about from those that it introduced and those that are
// unrelated. It is a pure function of what the inputs did on both sides.
#pragma once

#include "engine/patch/comparison.h"

#include <span>

namespace assay::patch {

// On one group of faults.
struct FaultRuling {
    FaultFate fate = FaultFate::Unrelated;
    Message why;
    bool isTarget = false;  // the unpatched code has it, and the patch has to remove it
    bool isWitness = false; // it makes the patch incomplete
    bool isFirm = false;    // and more inputs could hardly change that
    Sided<int> inputs;
};

// By group.
std::map<int, FaultRuling> ruleOnFaults(std::span<const InputComparison* const> comparisons);

} // namespace assay::patch
