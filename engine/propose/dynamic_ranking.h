// Ranks a proposal by the dynamic gates too, short of a campaign.
#pragma once

#include "engine/propose/propose.h"

namespace assay {

// Stores a certificate for each plan that no static gate blocks. Throws as certify() does.
Ranking dynamicRanking(const Proposal& proposal, const RunOptions& options,
                       const Backends& backends, const Job& job);

} // namespace assay
