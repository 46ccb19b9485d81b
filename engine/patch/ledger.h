// Every input that had a fault on either side, and what they come to so far. Several threads may
// use it at once.
#pragma once

#include "engine/patch/fates.h"

#include <deque>
#include <mutex>

namespace assay::patch {

// What the faults say of one harness.
struct HarnessStanding {
    bool triggers = false;             // a fault that the patch has to remove
    bool hasWitness = false;           // or would have, if it passed the gates
    std::optional<Message> conviction; // it broke a contract
};

// One group of faults, and the input that shows it best.
struct LedgerRow {
    int group = 0;
    FaultRuling ruling;
    InputComparison example;
};

class Ledger {
public:
    // Returns its faults after the patch that no earlier input had there.
    std::vector<SeenFault> enter(InputComparison comparison);

    // Only a harness that has passed the gates bears witness. One that they block counts for
    // nothing.
    void admit(int attempt);
    void exclude(int attempt);

    HarnessStanding standingOf(int attempt) const;
    bool isSettled() const; // there is a firm witness

    std::vector<CrashRecord> targets() const;

    // Inputs that have a target before the patch, the shortest first.
    std::vector<std::string> triggers(std::optional<int> attempt, std::size_t most) const;

    std::vector<LedgerRow> rows() const; // the witnesses first

private:
    void ruleAgain();
    int groupOf(const SeenFault& fault);
    bool hasTarget(const InputComparison& comparison) const;

    mutable std::mutex m_mutex;
    std::deque<InputComparison> m_comparisons;
    std::vector<const InputComparison*> m_counted;
    std::vector<SeenFault> m_groups; // the first of each
    std::set<int> m_admitted;
    std::set<int> m_excluded;
    std::map<int, FaultRuling> m_rulings;
};

} // namespace assay::patch
