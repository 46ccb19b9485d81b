// Puts the crashes that a search met into the project, each as a small plan with a refused
// certificate that holds the report and the input.
#pragma once

#include "engine/batch/rounds.h"
#include "engine/search/search.h"

namespace assay {

std::vector<Trial> keepCrashes(const std::vector<search::KeptCrash>& crashes, TargetId target,
                               const Rounds::Setting& setting);

} // namespace assay
