// Chooses each next plan by the parts of the region, and the crashes, that it could add.
#pragma once

#include "engine/patch/candidate.h"
#include "engine/patch/region.h"

namespace assay::patch {

// What the accepted harnesses have done so far.
struct Covered {
    std::set<int> nodes; // of the region
    std::vector<CrashRecord> crashes;
};

class Steering {
public:
    explicit Steering(const Region& region) : m_region(region) {}

    // It keeps those that are new, and that call a function which leads to the region.
    void offer(std::vector<PatchCandidate> candidates);

    bool hasPlans() const { return !m_waiting.empty(); }
    std::optional<Plan> example() const; // the plainest of them

    // None if no plan is left.
    std::optional<PatchCandidate> next(const Covered& covered);

    // Whether some entry point to a touched function is in no plan that was chosen.
    bool hasUntriedWayIn() const;

private:
    std::vector<double> weightsOfNodes(const Covered& covered) const;
    double promiseOf(const PatchCandidate& candidate, const std::vector<double>& weights,
                     const Covered& covered) const;

    const Region& m_region;
    std::map<std::string, int> m_timesCalled;
    std::vector<PatchCandidate> m_waiting;
    std::set<std::string> m_offered;
};

} // namespace assay::patch
