// A stored campaign in memory, which is all that a study reads.
#pragma once

#include "engine/campaign/campaigns.h"

namespace assay {

struct TrialHistory {
    CampaignTrial trial;
    std::vector<Snapshot> snapshots;
    std::vector<TrialBug> bugs;
    std::optional<BranchSet> branches;
    std::map<std::string, std::vector<MetricPoint>> metrics; // the fuzzer's own
};

struct CampaignHistory {
    Path project;
    StoredCampaign campaign;
    std::vector<TrialHistory> trials;
};

// A fuzzer's own figures are many, so they are read only for StudyTopic::OwnMetrics.
enum class OwnMetrics { Skip, Read };

// Throws Error if the project has no such campaign. An id of 0 is the latest.
CampaignHistory readHistory(CampaignStore& store, CampaignId id, OwnMetrics own = OwnMetrics::Skip);

// Reads only what is new.
void refreshHistory(CampaignHistory& history, CampaignStore& store,
                    OwnMetrics own = OwnMetrics::Skip);

// A project stands for its latest campaign, and `PROJECT/campaigns/ID` for that one.
CampaignPlace placeNamedBy(const Path& path);
Path pathNaming(const CampaignPlace& place);

// Opens the project read-only.
CampaignHistory readHistory(const CampaignPlace& place, const Backends& backends,
                            OwnMetrics own = OwnMetrics::Skip);

// Likewise. A campaign that is named twice is read once.
std::vector<CampaignHistory> readHistories(std::span<const CampaignPlace> places,
                                           const Backends& backends,
                                           OwnMetrics own = OwnMetrics::Skip);

} // namespace assay
