#include "engine/patch/steering.h"

#include "model/plan/outline.h"

#include <algorithm>
#include <numeric>

namespace assay::patch {
namespace {

constexpr double weightOfTouchedNode = 8;
constexpr double gainIfUncovered = 3;
constexpr double gainIfNoCrashYet = 1.5;
constexpr double costOfRepeating = 9;
constexpr double shareOfSideDoor = 0.02; // past the patch, while the fault is yet to be seen
constexpr double shareOfFurtherCalls = 0.2;
constexpr double worthOfNewCall = 0.04; // the fault may strike in a call after the patched one
constexpr double mostWorthOfOtherCalls = 0.12;
constexpr double worthOfOwnInputs = 0.5;
constexpr double costOfEachCall = 0.03;
constexpr double callsThatCost = 12;

std::set<std::string> functionsCalledBy(const Plan& plan)
{
    std::set<std::string> keys;
    for (const Step* step : plan.calls())
        keys.insert(step->call()->function);
    return keys;
}

// Two producers often make the same calls under other names.
std::string shapeOf(const Plan& plan)
{
    std::string shape = std::to_string(allSteps(plan.body).size());
    for (const Step* step : plan.calls()) {
        shape += " " + step->call()->function;
        for (const Value* value : valuesOf(*step))
            shape += "," + std::to_string(value->index());
    }
    return shape;
}

} // namespace

void Steering::offer(std::vector<PatchCandidate> candidates)
{
    for (PatchCandidate& candidate : candidates) {
        const bool leadsThere =
            std::ranges::any_of(functionsCalledBy(candidate.plan), [&](const std::string& key) {
                return !m_region.nodesBehind(key).empty();
            });
        const bool isNew = m_offered.insert(shapeOf(candidate.plan)).second;
        if (leadsThere && (isNew || !candidate.inputs.empty()))
            m_waiting.push_back(std::move(candidate));
    }
}

std::optional<Plan> Steering::example() const
{
    const auto plain = std::ranges::find_if(m_waiting, [](const PatchCandidate& candidate) {
        return candidate.plan.stubs.empty() && !candidate.plan.appEntry;
    });
    return plain == m_waiting.end() ? std::nullopt : std::optional(plain->plan);
}

std::optional<PatchCandidate> Steering::next(const Covered& covered)
{
    const std::vector<double> weights = weightsOfNodes(covered);
    std::vector<double> promises;
    for (const PatchCandidate& candidate : m_waiting)
        promises.push_back(promiseOf(candidate, weights, covered));
    if (promises.empty())
        return std::nullopt;
    const auto best = m_waiting.begin() + (std::ranges::max_element(promises) - promises.begin());
    PatchCandidate chosen = std::move(*best);
    m_waiting.erase(best);
    for (const std::string& key : functionsCalledBy(chosen.plan))
        ++m_timesCalled[key];
    return chosen;
}

bool Steering::hasUntriedWayIn() const
{
    return std::ranges::any_of(m_region.entryPoints(), [&](const std::string& key) {
        return !m_timesCalled.contains(key) && m_region.leadsToPatch(key);
    });
}

// They add up to 1. A function that crashed weighs as a touched one, since another way to it may
// lack the new check.
std::vector<double> Steering::weightsOfNodes(const Covered& covered) const
{
    std::set<std::string> crashed;
    for (const CrashRecord& crash : covered.crashes)
        crashed.insert(shortName(crash.topFrame));
    std::vector<double> weights;
    for (const RegionFunction& node : m_region.graph()) {
        const bool hasCrashed = crashed.contains(shortName(node.name));
        const bool isCovered = covered.nodes.contains(static_cast<int>(weights.size()));
        double weight = node.role == RegionRole::Caller ? 0 : 1.0 / std::max(1, node.depth);
        if (node.role == RegionRole::Touched || (hasCrashed && weight > 0))
            weight = weightOfTouchedNode;
        weights.push_back(weight * (isCovered ? 1 : gainIfUncovered) *
                          (hasCrashed ? 1 : gainIfNoCrashYet));
    }
    const double total = std::reduce(weights.begin(), weights.end());
    for (double& weight : weights)
        weight /= total;
    return weights;
}

double Steering::promiseOf(const PatchCandidate& candidate, const std::vector<double>& weights,
                           const Covered& covered) const
{
    double best = 0;
    double sum = 0;
    double others = 0;
    const std::set<std::string> keys = functionsCalledBy(candidate.plan);
    for (const std::string& key : keys) {
        const int times = m_timesCalled.contains(key) ? m_timesCalled.at(key) : 0;
        others += times == 0 && !m_timesCalled.empty() ? worthOfNewCall : 0;
        double worth = 0;
        for (const int node : m_region.nodesBehind(key))
            worth += weights[node] / (1 + costOfRepeating * times);
        if (covered.crashes.empty() && !m_region.leadsToPatch(key))
            worth *= shareOfSideDoor;
        best = std::max(best, worth);
        sum += worth;
    }
    const double promise = best + std::min(best, (sum - best) * shareOfFurtherCalls) +
                           std::min(others, mostWorthOfOtherCalls) * std::min(1.0, best * 10) +
                           (candidate.inputs.empty() ? 0 : worthOfOwnInputs);
    return promise /
           (1 + costOfEachCall * std::min(static_cast<double>(keys.size()), callsThatCost));
}

} // namespace assay::patch
