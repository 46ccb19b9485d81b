// What follows a campaign's end. A step that fails is a remark on the status, and undoes nothing.
#pragma once

#include "engine/campaign/campaigns.h"

namespace assay {

void putOnCertificates(CampaignStatus& status, const Path& project, const Backends& backends);

// If it has finished: does that, writes its report, and judges its findings.
CampaignStatus concluded(CampaignStatus status, const Path& project, const Backends& backends,
                         const Job& job);

} // namespace assay
