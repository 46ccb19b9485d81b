// Extensions that make one more call, each in the few styles that make a difference to it.
#pragma once

#include "engine/propose/moves/offers.h"

namespace assay {

void offerCallsOnSubject(Offers& offers);

// Those that need no object from the plan.
void offerCallsAlone(Offers& offers);

} // namespace assay
