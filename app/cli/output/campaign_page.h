// A campaign's status, for a script and for a person.
#pragma once

#include "app/cli/output/json.h"
#include "engine/campaign/campaigns.h"
#include "model/text/page.h"

namespace assay::cli {

Json campaignJson(const CampaignStatus& status, const CampaignStore& store);
Page campaignPage(const CampaignStatus& status, const Path& project);

} // namespace assay::cli
