// Compares two samples, and says what may be concluded.
#pragma once

#include "engine/statistics/median.h"
#include "engine/statistics/rank_test.h"
#include "model/file/files.h"
#include "model/message/message.h"

namespace assay {

struct NamedSample {
    std::string name;
    std::size_t size = 0;
    MedianEstimate estimate;
};

struct TwoSamples {
    NamedSample first;
    NamedSample second;
    RankTest test;
    double p = 1; // what decides: the test's, or that corrected for other comparisons

    // Null where they cannot be told apart.
    const NamedSample* higher(double alpha) const;
};

// Neither may be empty.
TwoSamples compareSamples(const std::string& firstName, const std::vector<double>& first,
                          const std::string& secondName, const std::vector<double>& second);

// Of one number a line. Throws Error.
TwoSamples compareNumberFiles(const Path& first, const Path& second);

Message conclusionOf(const TwoSamples& samples, double alpha);
Message titleOf(EffectSize size);
Message intervalOf(const MedianEstimate& estimate); // empty for a single value

} // namespace assay
