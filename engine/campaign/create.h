// Stores a new campaign, with all that its trials start from.
#pragma once

#include "engine/campaign/campaigns.h"

namespace assay {

// Throws Error, having stored nothing, for a mistake or a fuzzer that is not installed.
CampaignId createCampaign(const CampaignRequest& request, const Backends& backends, const Job& job);

} // namespace assay
