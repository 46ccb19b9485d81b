// The ways in which people get harnesses wrong, as edits that fit the plans of any library.
#pragma once

#include "engine/ladder/fprate/fprate.h"

namespace assay {

struct BrokenPlan {
    Plan plan;
    std::string function; // whose call was broken
};

// None if the plan has no place for that mistake.
std::optional<BrokenPlan> breakPlan(const Plan& sound, Breakage breakage);

} // namespace assay
