// The few members of the C++ standard library's classes that it takes to call a library.
#pragma once

#include "model/api/api.h"

namespace assay {

// For each such class that the API mentions. Their symbols start with `std::`.
void addStandardMembers(Api& api);

} // namespace assay
