// Takes the harnesses of a suite through the costly gates, which their measurement left out.
#pragma once

#include "engine/batch/rounds.h"

namespace assay {

// For a certification that only measures a plan, and ends with the budget.
CertifyOptions measuringOptions(const Rounds::Setting& setting, double campaignSeconds);

// Makes, on a thread of its own, the build that the costly gates take longest over.
std::jthread startPreparing(const Rounds::Setting& setting, const Plan& plan);

// If a gate refuses a harness, the one that takes its place is finished too. With no time left, it
// only records that in their certificates.
void finishSuite(const Rounds::Setting& setting, std::vector<Trial>& trials);

} // namespace assay
