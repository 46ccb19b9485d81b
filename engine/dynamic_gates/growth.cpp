#include "engine/dynamic_gates/growth.h"

namespace assay {

Growth growthOf(std::span<const Footprint> footprints, std::size_t inputs,
                std::int64_t Footprint::* gained)
{
    const std::size_t passes = footprints.size() / inputs;
    std::vector<std::int64_t> after{0}; // each number of passes
    std::vector<std::size_t> passesWithGain(inputs);
    for (std::size_t pass = 0; pass < passes; ++pass) {
        after.push_back(after.back());
        for (std::size_t input = 0; input < inputs; ++input) {
            const std::int64_t gain = footprints[pass * inputs + input].*gained;
            after.back() += gain;
            passesWithGain[input] += gain > 0 ? 1 : 0;
        }
    }

    // An array that doubles grows seldom, but once in every span that doubles the count.
    const auto grewUpTo = [&](std::size_t pass) { return after[pass] > after[pass / 2]; };
    const auto regular = static_cast<std::size_t>(std::ranges::count_if(
        passesWithGain, [&](std::size_t count) { return count + 1 >= passes; }));
    return {.isEndless = grewUpTo(passes) && grewUpTo(passes / 2) && grewUpTo(passes / 4),
            .forEachInput = static_cast<double>(after[passes] - after[1]) /
                            static_cast<double>((passes - 1) * inputs),
            .isFromFewInputs = regular > 0 && regular < inputs / 2};
}

} // namespace assay
