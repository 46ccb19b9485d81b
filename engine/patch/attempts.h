// The harnesses that a check has tried. One is accepted only if it passes the gates, builds on both
// sides, and triggers a fault that the patch has to remove. Several threads may use it at once.
#pragma once

#include "engine/patch/hunter.h"

namespace assay::patch {

struct TriedHarness {
    HarnessAttempt record;
    std::unique_ptr<TwinHarness> twin; // null if it was never written as source
    std::unique_ptr<Hunter> hunter;
    std::optional<Certificate> certificate;
    bool wentToGates = false;
    bool passedGates = false;
    double secondsAllotted = 0;
    int rounds = 0;

    bool isOut() const;
};

class Attempts {
public:
    // `settled` is stopped once the ledger has a firm witness.
    Attempts(const TestStand& stand, int wanted, std::stop_source settled);

    // Gives it that long to trigger. One that is accepted is at once turned on the patched code.
    HarnessAttempt judge(PatchCandidate candidate, Seconds time, const std::stop_token& stop);

    // Counts one that never came to be a plan, or that its producer's own check turned down.
    void count(HarnessAttempt record);

    // One more round for the harness that has had least of its due. False if there is none.
    bool pursue(const std::stop_token& stop);

    int tried() const;
    int accepted() const;

    // With their outcomes as they now stand. For when no other thread is at work.
    std::deque<TriedHarness>& all();

private:
    bool isAccepted(const TriedHarness& tried) const;
    void work(TriedHarness& tried, Seconds time, const std::stop_token& stop);
    void review(TriedHarness& tried, const std::stop_token& stop);
    void gate(TriedHarness& tried, const std::stop_token& stop);
    void turnDown(TriedHarness& tried, AttemptOutcome outcome, std::vector<Message> reasons);

    const TestStand& m_stand;
    int m_wanted;
    std::stop_source m_settled;
    mutable std::recursive_mutex m_mutex; // over the list, and each entry but its twin and hunter
    std::deque<TriedHarness> m_tried;
};

} // namespace assay::patch
