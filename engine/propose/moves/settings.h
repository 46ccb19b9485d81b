// Extensions that set one field of a struct, before the library has looked at it.
#pragma once

#include "engine/propose/moves/offers.h"

namespace assay {

void offerSettings(Offers& offers);

} // namespace assay
