#include "engine/statistics/median.h"

#include <algorithm>
#include <cmath>

namespace assay {

double quantileOf(std::span<const double> sorted, double fraction)
{
    const double place = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - static_cast<double>(below));
}

MedianEstimate estimateMedian(std::vector<double> values)
{
    constexpr double allowedTail = 0.025;
    std::ranges::sort(values);
    const auto size = static_cast<double>(values.size());

    // How many values fall below the true median is binomial. Logarithms, since 2^-n underflows.
    double logChance = size * std::log(0.5);
    double tail = std::exp(logChance);
    std::size_t dropped = 0;
    for (;; ++dropped) {
        const auto count = static_cast<double>(dropped);
        logChance += std::log((size - count) / (count + 1));
        if (tail + std::exp(logChance) > allowedTail)
            break;
        tail += std::exp(logChance);
    }
    return {quantileOf(values, 0.5), values[dropped], values[values.size() - 1 - dropped],
            1 - (2 * tail)};
}

} // namespace assay
