// Stores a campaign that never ran, with figures that follow from its shape alone.
#pragma once

#include "engine/campaign/campaign_store.h"

namespace assay::test {

// Each later fuzzer covers clearly more than the one before. Digits tend to Benford's law. The
// first target has two bugs: every trial finds one, and only the last fuzzer's find the other.
struct CampaignShape {
    std::string label = "synthetic";
    std::vector<std::string> fuzzers{"libfuzzer", "aflplusplus"};
    std::vector<std::string> targets{"alpha:parse", "beta:decode"};
    int repetitions = 5;
    double seconds = 3600;
    double snapshotSeconds = 60;
    bool lastTrialFails = false; // half-way through
    std::uint64_t seed = 1;
};

CampaignId storeSyntheticCampaign(CampaignStore& store, const CampaignShape& shape = {});

} // namespace assay::test
