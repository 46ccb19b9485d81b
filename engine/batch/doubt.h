// Whether a crash might come from something that Assay chose, and not from the input. A plan with
// such a crash is not shipped. Its certificate is kept, so the crash is there for the user to see.
#pragma once

#include "engine/batch/trial.h"

namespace assay {

bool isCrash(const Fault& fault); // as against undefined behaviour that the program survived

struct Doubt {
    Message why;
    std::string step; // the call that crashed, if the plan is worth trying without it
};

// A crash that one of the `others` has too, with no such choice made, is the library's.
std::optional<Doubt> doubtAbout(const Trial& trial, std::span<const Trial> others);

// Without that call and the release of what it made.
Plan pruned(const Plan& plan, const std::string& step);

} // namespace assay
