// Extensions that hand what one call wrote to a call that reads that format.
#pragma once

#include "engine/propose/calls/entries.h"
#include "engine/propose/moves/offers.h"

namespace assay {

// What the call in this step leaves behind, if its length can be told.
std::optional<Output> outputOf(const Plan& plan, const Step& step);

void offerRoundTrips(Offers& offers, const std::vector<Entry>& entries);

} // namespace assay
