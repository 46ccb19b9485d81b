// Reads the command line of `campaign`.
#pragma once

#include "app/cli/syntax/invocation.h"
#include "engine/campaign/campaigns.h"

namespace assay::cli {

struct CampaignArguments {
    CampaignAction action = CampaignAction::Run;
    CampaignRequest request; // its file is filled in for run and replay
    CampaignPlace place;     // for the others
    double seconds = 0;
    TrialId trial = 0;
    bool onlyChecks = false;
};

CampaignArguments campaignArguments(const Invocation& invocation, const Backends& backends);

} // namespace assay::cli
