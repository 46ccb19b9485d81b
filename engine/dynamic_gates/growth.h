// Tells a harness that piles something up from one that fills a cache: given the same inputs over
// and over, only the first goes on growing.
#pragma once

#include "engine/run/fuzzer.h"

namespace assay {

struct Growth {
    bool isEndless = false;
    double forEachInput = 0; // on average, after the first pass
    bool isFromFewInputs = false;
};

// `footprints` are of passes over the same `inputs` inputs, of which there must be at least two.
Growth growthOf(std::span<const Footprint> footprints, std::size_t inputs,
                std::int64_t Footprint::* gained);

} // namespace assay
