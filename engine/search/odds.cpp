#include "engine/search/odds.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace assay::search {
namespace {

constexpr double fuzzerOverhead = 10e-6; // seconds that any execution takes
constexpr double leastCost = 0.3e-6;
constexpr int leastSamples = 8;

// Of the main path's time, for all optional steps together.
constexpr double leastShare = 0.5;
constexpr double mostShare = 1.5;

// A step that has added this many edges may be taken every other time. One that has added few only
// crowds the corpus if it is.
constexpr double gainForEvenOdds = 32;
constexpr double gainThatConfigures = 6;
constexpr double cheapSetter = 0.02; // of the main path's time
constexpr int rarest = 4096;

using Rates = std::map<GraftId, double>; // the share of executions that take it

double worthOf(const Graft& graft)
{
    return 1 + graft.gain * (graft.parent ? 1 : 1.5);
}

double costOf(const Graft& graft)
{
    return std::max(graft.cost.count(), leastCost);
}

double highestRate(const Graft& graft)
{
    if (graft.stifles)
        return 1.0 / 24;
    if (graft.configures)
        return graft.gain >= gainThatConfigures ? 1.0 / 3 : 1.0 / 8;
    return std::min(0.5, worthOf(graft) / (2 * gainForEvenOdds));
}

// Of the openings that matter, the one that deserves the most executions.
GraftId leaderOf(const Forest& forest, const GraftIds& grafts)
{
    double mostWorth = 0;
    for (const GraftId id : grafts)
        mostWorth = std::max(mostWorth, forest[id].parent ? 0 : worthOf(forest[id]));
    return *std::ranges::max_element(grafts, {}, [&](GraftId id) {
        const Graft& graft = forest[id];
        const bool matters = !graft.parent && worthOf(graft) * 3 >= mostWorth;
        return matters ? worthOf(graft) / (costOf(graft) + fuzzerOverhead) : 0;
    });
}

// `price` is the seconds an execution that one edge of gain buys.
Rates ratesAt(const Forest& forest, const GraftIds& grafts, GraftId leader, double price)
{
    Rates rates;
    for (const GraftId id : std::views::reverse(grafts)) {
        const Graft& graft = forest[id];
        // What a setter adds shows only on the inputs that it matters to, so a cheap one is common.
        const bool isCheapSetter =
            graft.configures && costOf(graft) < cheapSetter * costOf(forest[leader]);
        const double paidFor = isCheapSetter ? 1 : price * worthOf(graft) / costOf(graft);
        const double wanted = std::min(highestRate(graft), paidFor);
        const double rate = id == leader ? 1 : std::max(rates[id], wanted);
        rates[id] = rate;
        if (!graft.parent)
            continue;
        // A cheap step must not drag a costly parent along more often than it can pay for.
        const double affordable = price * worthOf(graft) / costOf(forest[*graft.parent]);
        rates[*graft.parent] =
            std::max(rates[*graft.parent], std::min({0.5, 2 * rate, 2 * affordable}));
    }
    for (const GraftId id : grafts) {
        const Graft& graft = forest[id];
        if (graft.parent)
            rates[id] = std::min(rates[id], rates[*graft.parent] *
                                                (graft.configures ? highestRate(graft) : 0.5));
    }
    return rates;
}

double optionalTime(const Forest& forest, const Rates& rates, GraftId leader)
{
    double time = 0;
    for (const auto& [id, rate] : rates)
        time += id == leader ? 0 : rate * costOf(forest[id]);
    return time;
}

double timeAllowed(const Forest& forest, const GraftIds& grafts, GraftId leader)
{
    double others = 0;
    for (const GraftId id : grafts)
        others += id == leader || forest[id].configures ? 0 : worthOf(forest[id]);
    return (costOf(forest[leader]) + fuzzerOverhead) *
           std::clamp(others / worthOf(forest[leader]), leastShare, mostShare);
}

} // namespace

void measureCosts(Forest& forest, const GraftIds& grafts, const Tryout& tryout)
{
    std::map<GraftId, Seconds> ownTime;
    for (const GraftId id : grafts) {
        const Seconds time = tallyOf(tryout, forest[id].step).time;
        ownTime[id] += time;
        if (forest[id].parent)
            ownTime[*forest[id].parent] -= time;
    }
    Rates rates;
    for (const GraftId id : grafts) {
        Graft& graft = forest[id];
        rates[id] = (graft.parent ? rates[*graft.parent] : 1) / boosted(graft);
        if (tallyOf(tryout, graft.step).runs >= leastSamples && tryout.runs > 0)
            graft.cost = ownTime[id] / (tryout.runs * rates[id]);
    }
}

void setOdds(Forest& forest, const GraftIds& grafts)
{
    const GraftId leader = leaderOf(forest, grafts);
    const double allowed = timeAllowed(forest, grafts, leader);
    constexpr double cheapest = 1e-12;
    constexpr double step = 1.25;
    double price = allowed;
    Rates rates = ratesAt(forest, grafts, leader, price);
    while (optionalTime(forest, rates, leader) > allowed && price > cheapest) {
        price /= step;
        rates = ratesAt(forest, grafts, leader, price);
    }
    for (const GraftId id : grafts) {
        Graft& graft = forest[id];
        const double oneIn = (graft.parent ? rates[*graft.parent] : 1) / rates[id];
        graft.oneIn =
            id == leader ? 1 : static_cast<int>(std::lround(std::clamp<double>(oneIn, 2, rarest)));
    }
}

} // namespace assay::search
