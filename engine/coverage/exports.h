// Says of each exported function how the plans reach it, or why they do not.
#pragma once

#include "engine/api/library.h"
#include "engine/coverage/basis.h"

namespace assay {

// Adds the contracts that the project's runs have taught. Returns, by key, why calls that crashed
// were held back.
std::map<std::string, Message> recallLessons(Library& library, Project& project, TargetId target);

std::vector<Export> judgeExports(const Library& library, const ChosenPlans& chosen,
                                 const std::map<std::string, Message>& heldBack, const Job& job);

} // namespace assay
