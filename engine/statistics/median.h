// The middle and the spread of a sample, with no assumption about its distribution.
#pragma once

#include <span>
#include <vector>

namespace assay {

// Between the two nearest values, as NumPy's default has it. `sorted` must not be empty.
double quantileOf(std::span<const double> sorted, double fraction);

struct MedianEstimate {
    double median = 0;
    double low = 0; // both are values of the sample
    double high = 0;
    double confidence = 0; // that the interval holds the true median
};

// The narrowest interval of order statistics with 95% confidence. Fewer than six values have none,
// and get their whole range with the confidence that it has. `values` must not be empty.
MedianEstimate estimateMedian(std::vector<double> values);

} // namespace assay
