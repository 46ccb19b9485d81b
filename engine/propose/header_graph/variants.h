// The plans around one entry point: the bare call, and then with options, other constructors, and
// the calls that read or carry on from its objects.
#pragma once

#include "engine/propose/calls/catalogue.h"

namespace assay {

// None if its objects cannot be made. With `elaborate` off, the bare call alone.
std::vector<Plan> plansAround(const Catalogue& catalogue, const Callable& entry, bool elaborate);

} // namespace assay
