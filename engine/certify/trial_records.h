// Puts a campaign's trials, and the rule that each stopped by, on the certificates of its plans.
#pragma once

#include "engine/campaign/campaigns.h"
#include "engine/project/project.h"

namespace assay {

struct RecordedTrials {
    std::vector<Path> certificates; // the new ones; those that they follow are kept
    std::vector<Message> remarks;   // why a target got none, or that a signature was not carried
};

// Only for a plan whose certificate is of the same plan and sources as the trials. Recording a
// campaign again, as after extending it, replaces its trials.
RecordedTrials recordTrialsOnCertificates(const CampaignPlace& place, const Backends& backends);

// Gives a new certificate of a plan the trials of its last one, if that is still of this harness
// and these sources.
void carryTrialsOver(Certificate& certificate, const StoredPlan& stored, Project& project);

} // namespace assay
