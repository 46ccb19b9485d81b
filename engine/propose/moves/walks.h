// Extensions that walk from an object through its parts, so that other calls can meet any of them.
#pragma once

#include "engine/propose/moves/offers.h"

namespace assay {

void offerWalks(Offers& offers);

} // namespace assay
