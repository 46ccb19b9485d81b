// Runs a stored campaign's trials in this process, within its budget of jobs.
#pragma once

#include "engine/campaign/campaigns.h"

namespace assay {

// All that are not over, or only one. The caller holds the campaign's claim for the first. Returns
// when they are over or the campaign is paused. Throws Error, leaving the campaign paused, if a
// build fails or the disk is full.
void runTrials(CampaignStore& store, CampaignId id, std::optional<TrialId> only,
               const Backends& backends, const Job& job);

} // namespace assay
