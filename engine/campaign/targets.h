// Works out which plan or harness, and which library, a campaign's target stands for.
#pragma once

#include "engine/campaign/campaigns.h"
#include "engine/project/project.h"

namespace assay {

inline constexpr std::size_t largestCampaignFile = mebibyte;
inline constexpr double longestCampaign = 365.0 * 24 * 3600; // seconds

// From `library`, `library:plan`, `FILE` or `library:FILE`, with a file relative to `folder`.
CampaignTarget targetNamed(const std::string& typed, const Path& folder);

// Its own file, or that of the project's plan. `project` is null if there is none yet. Throws
// Error(BadInput) if a file that it names is missing, or a gate blocks its plan.
Path checkedFileOf(const CampaignTarget& target, Project* project);

// A harness that names no library gets the request's, or else the project's.
FindingOrigin originOfTarget(const CampaignTarget& target, const CampaignRequest& request,
                             Project& project, const Backends& backends, const Job& job);

// A class on its class path: `harness: a.b.MyFuzzer`, which has been read as a path like any other.
bool namesCompiledHarness(const CampaignTarget& target);

} // namespace assay
