// The part of a patch check that runs harnesses: who is tried when, within the budget.
#pragma once

#include "engine/model_producer/model_producer.h"
#include "engine/patch/region_coverage.h"
#include "engine/patch/steering.h"

namespace assay::patch {

ModelGoal goalFor(const Region& region, const Covered& covered);

class Inquiry {
public:
    // `budget` is the whole check's.
    Inquiry(const TestStand& stand, const PatchRequest& request, Steering steering,
            const Deadline& budget, const Job& job);

    // Until there is a firm witness, nothing is left to try, or that time is up. `model` may be
    // null.
    void run(Seconds time, ModelProducer* model);

    // These two use what is left of the budget, and do what they can in it.
    void minimiseWitnesses();
    CoveredRegion measureRegion();

    std::deque<TriedHarness>& tried() { return m_attempts.all(); }
    const std::vector<Message>& remarks() const { return m_remarks; }

private:
    int room() const; // for further harnesses
    void stage(const Message& doing) const;
    HarnessAttempt judge(PatchCandidate candidate, Seconds time, const std::stop_token& stop);
    void tryUsersHarness();
    void askModel(ModelProducer& model, Seconds time);
    void tryPlans(Seconds time);
    void tryWave();
    void search(Seconds time);
    void pursue(Seconds time);
    void learnCoverage();
    void addCoverageOf(const std::vector<const TriedHarness*>& harnesses);

    const TestStand& m_stand;
    const PatchRequest& m_request;
    const Deadline& m_budget;
    const Job& m_job;
    int m_workers;
    std::stop_source m_over;
    Steering m_steering;
    Attempts m_attempts;
    RegionCoverage m_coverage;
    Covered m_covered;
    std::set<int> m_counted; // the attempts that m_covered has
    std::vector<Message> m_remarks;
};

} // namespace assay::patch
