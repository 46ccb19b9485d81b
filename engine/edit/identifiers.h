// Makes ids that can stand in C.
#pragma once

#include "model/plan/plan.h"

namespace assay {

bool isIdentifier(std::string_view id);

// The wish itself if it is an identifier, or else its words joined by underscores, or else the
// fallback; made unlike the plan's ids.
std::string idFor(const Plan& plan, std::string_view wish, std::string_view fallback);

} // namespace assay
