// WHAT THIS HARNESS CANNOT FIND, worked out from the plan and from what was really built and run.
#pragma once

#include "model/certificate/certificate.h"

namespace assay {

// The rest of the certificate must be filled in.
std::vector<BlindSpot> blindSpotsOf(const Plan& plan, const Certificate& certificate);

} // namespace assay
