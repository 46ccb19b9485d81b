// Whether two samples differ, and by how much: Mann-Whitney's U and Vargha and Delaney's A12.
#pragma once

#include "model/spelling.h"

#include <span>

namespace assay {

inline constexpr double usualAlpha = 0.05;

enum class RankMethod { Exact, Asymptotic };
constexpr auto wordsOf(RankMethod)
{
    return words("exact", "asymptotic");
}

// Every p is two-sided.
struct RankTest {
    double u = 0;   // of the first sample
    double a12 = 0; // the chance that one of the first exceeds one of the second; a tie is half
    bool hasTies = false;

    // As SciPy's default has it: exact if nothing is tied and a sample has at most eight values,
    // and otherwise the normal curve, corrected for ties and for continuity.
    double p = 1;
    RankMethod method = RankMethod::Exact;

    std::optional<double> exactP; // of small samples, over every split of the values, tied or not

    // The normal curve is too bold with few, tied values.
    double decidingP() const { return exactP.value_or(p); }
};

// Neither sample may be empty.
RankTest testRanks(std::span<const double> first, std::span<const double> second);

// The least p that samples of these sizes can give.
double smallestP(std::size_t first, std::size_t second);

// Holm's correction for many comparisons, in the order given.
std::vector<double> holmAdjusted(std::span<const double> ps);

enum class EffectSize { Negligible, Small, Medium, Large };
constexpr auto wordsOf(EffectSize)
{
    return words("negligible", "small", "medium", "large");
}
EffectSize effectSizeOf(double a12);

} // namespace assay
