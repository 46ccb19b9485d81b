#include "engine/statistics/rank_test.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr std::size_t mostForExactByDefault = 8;

// Of the smaller size times both together: twenty against twenty.
constexpr std::size_t mostForExactWithTies = 800;

// Ranks are doubled, so that the shared rank of a tie is whole.
struct PooledRanks {
    std::vector<std::size_t> doubled;
    std::size_t sumOfFirst = 0;
    double tieTerm = 0;
};

PooledRanks rankTogether(std::span<const double> first, std::span<const double> second)
{
    std::vector<double> all(first.begin(), first.end());
    all.insert(all.end(), second.begin(), second.end());
    std::ranges::sort(all);
    PooledRanks ranks;
    for (std::size_t start = 0, end = 0; start < all.size(); start = end) {
        while (end < all.size() && all[end] == all[start])
            ++end;
        const auto tied = static_cast<double>(end - start);
        ranks.tieTerm += (tied * tied * tied) - tied;
        ranks.doubled.resize(end, start + end + 1);
    }
    for (const double value : first)
        ranks.sumOfFirst += ranks.doubled[static_cast<std::size_t>(
            std::ranges::lower_bound(all, value) - all.begin())];
    return ranks;
}

double splitsOf(std::size_t fewer, std::size_t more)
{
    double splits = 1;
    for (std::size_t index = 1; index <= fewer; ++index)
        splits = splits * static_cast<double>(more + index) / static_cast<double>(index);
    return splits;
}

// With no ties, the counts of U are the coefficients of a Gaussian binomial.
double exactUntiedP(std::size_t fewer, std::size_t more, std::size_t lesserU)
{
    std::vector<long double> ways(lesserU + 1);
    ways[0] = 1;
    for (std::size_t step = 1; step <= fewer; ++step) {
        for (std::size_t u = lesserU; u >= more + step; --u)
            ways[u] -= ways[u - more - step];
        for (std::size_t u = step; u <= lesserU; ++u)
            ways[u] += ways[u - step];
    }
    const long double asFar = std::accumulate(ways.begin(), ways.end(), 0.0L);
    return std::min(1.0, 2 * static_cast<double>(asFar) / splitsOf(fewer, more));
}

// Counts the ways to pick `size` of the ranks, by their sum. Ties make the two tails unequal, and
// the lesser is doubled.
double exactTiedP(const std::vector<std::size_t>& ranks, std::size_t size, std::size_t seenSum)
{
    std::vector ways(size + 1, std::vector<double>((size * ranks.back()) + 1));
    ways[0][0] = 1;
    for (const std::size_t rank : ranks) {
        for (std::size_t picked = size; picked > 0; --picked) {
            for (std::size_t sum = rank; sum <= picked * rank; ++sum)
                ways[picked][sum] += ways[picked - 1][sum - rank];
        }
    }
    const std::vector<double>& bySum = ways[size];
    const auto seen = bySum.begin() + static_cast<std::ptrdiff_t>(seenSum);
    const double tail = std::min(std::accumulate(bySum.begin(), seen + 1, 0.0),
                                 std::accumulate(seen, bySum.end(), 0.0));
    return std::min(1.0, 2 * tail / splitsOf(size, ranks.size() - size));
}

double asymptoticP(double u, double pairs, const PooledRanks& ranks)
{
    const auto all = static_cast<double>(ranks.doubled.size());
    const double variance = pairs / 12 * (all + 1 - (ranks.tieTerm / (all * (all - 1))));
    const double distance = std::abs(u - (pairs / 2)) - 0.5;
    return distance <= 0 ? 1 : std::erfc(distance / std::sqrt(2 * variance));
}

} // namespace

RankTest testRanks(std::span<const double> first, std::span<const double> second)
{
    const PooledRanks ranks = rankTogether(first, second);
    const std::size_t all = ranks.doubled.size();
    const std::size_t fewer = std::min(first.size(), second.size());
    const auto pairs = static_cast<double>(first.size() * second.size());

    RankTest test;
    test.u = static_cast<double>(ranks.sumOfFirst - (first.size() * (first.size() + 1))) / 2;
    test.a12 = test.u / pairs;
    test.hasTies = ranks.tieTerm > 0;
    if (!test.hasTies && fewer <= mostForExactByDefault) {
        test.p = exactUntiedP(fewer, all - fewer,
                              static_cast<std::size_t>(std::min(test.u, pairs - test.u)));
        test.exactP = test.p;
        return test;
    }
    test.method = RankMethod::Asymptotic;
    test.p = asymptoticP(test.u, pairs, ranks);
    if (fewer * all <= mostForExactWithTies) {
        const std::size_t sumOfFewer =
            fewer == first.size() ? ranks.sumOfFirst : (all * (all + 1)) - ranks.sumOfFirst;
        test.exactP = exactTiedP(ranks.doubled, fewer, sumOfFewer);
    }
    return test;
}

double smallestP(std::size_t first, std::size_t second)
{
    return std::min(1.0, 2 / splitsOf(std::min(first, second), std::max(first, second)));
}

std::vector<double> holmAdjusted(std::span<const double> ps)
{
    std::vector<std::size_t> order(ps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return ps[index]; });
    std::vector<double> adjusted(ps.size());
    double highest = 0;
    std::size_t left = ps.size();
    for (const std::size_t index : order) {
        highest = std::max(highest, std::min(1.0, ps[index] * static_cast<double>(left--)));
        adjusted[index] = highest;
    }
    return adjusted;
}

EffectSize effectSizeOf(double a12)
{
    const double larger = std::max(a12, 1 - a12);
    if (larger >= 0.71)
        return EffectSize::Large;
    if (larger >= 0.64)
        return EffectSize::Medium;
    return larger >= 0.56 ? EffectSize::Small : EffectSize::Negligible;
}

} // namespace assay
