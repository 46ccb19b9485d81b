// A certificate's detectors and its cannot-find list, for a person at a terminal.
#pragma once

#include "model/certificate/certificate.h"
#include "model/text/page.h"

namespace assay::cli {

void addDetectors(Page& page, const std::vector<DetectorCheck>& checks);

// With a few of each entry's exhibits, or all that it has if `verbose`.
void addBlindSpots(Page& page, const std::vector<BlindSpot>& spots, bool verbose);

} // namespace assay::cli
