// The ways to begin a plan: an entry point with its objects, fed at once or in chunks, and followed
// by whatever it takes for the input to be worked on.
#pragma once

#include "engine/propose/calls/entries.h"
#include "engine/propose/composer.h"

namespace assay {

std::vector<Rivals<Opening>> openingsOf(const Catalogue& catalogue,
                                        const std::vector<Entry>& entries);

} // namespace assay
