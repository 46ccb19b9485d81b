// The trials that a campaign comes to.
#pragma once

#include "model/campaign/campaign.h"

namespace assay {

// In the order in which they run: the first repetition of every pair, then the second, so that a
// change in the machine's load falls on all fuzzers alike. It gives up once it has `most`.
std::vector<CampaignTrial> trialsOf(const CampaignSpec& spec, std::size_t most = SIZE_MAX);

} // namespace assay
