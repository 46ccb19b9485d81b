// What a patch check did not exercise.
#pragma once

#include "engine/patch/region_coverage.h"

namespace assay::patch {

std::vector<Message> gapsOf(const TestStand& stand, const CoveredRegion& covered,
                            const std::deque<TriedHarness>& tried, const PatchRequest& request);

} // namespace assay::patch
