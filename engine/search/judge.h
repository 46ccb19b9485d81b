// Tells a crash that comes from a wrong call from one that comes from the content of the input.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

struct Charge {
    const Plan& plan;     // in which every step is taken
    const Graft& suspect; // without which it does not crash
    const Mishap& mishap;
    bool needsOthers = false; // nor does it without some graft that the suspect does not extend
    bool cameAtOnce = false;  // in the first few runs that were tried
};

Crash judge(const State& state, const Charge& charge);

// Makes the repair, if the ruling has one. False if the graft has to go.
bool survives(Graft& graft, const Ruling& ruling);

} // namespace assay::search
