// WHAT THIS HARNESS CANNOT FIND, worked out from the plan and from what was really built and run.
#pragma once

#include "engine/detectors/library_sight.h"
#include "model/certificate/certificate.h"

namespace assay {

// The rest of the certificate must be filled in. `sight` is none if the library was not inspected.
std::vector<BlindSpot> blindSpotsOf(const Plan& plan, const Certificate& certificate,
                                    const std::optional<LibrarySight>& sight);

} // namespace assay
