// Short texts for a parameter that the input does not go to.
#pragma once

#include "engine/api/library.h"

namespace assay {

// A plain word, and a few of the constants that the method and its nearest callees hold.
std::vector<std::string> samplesFor(const Library& library, const Function& function);

} // namespace assay
