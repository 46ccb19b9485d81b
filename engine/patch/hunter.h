// Looks for faults with one harness, and enters them in the ledger. A crash does not end the
// search. Several threads may use it at once.
#pragma once

#include "engine/jobs/deadline.h"
#include "engine/patch/twin.h"

#include <atomic>

namespace assay::patch {

class Hunter {
public:
    Hunter(const TestStand& stand, TwinHarness& twin);

    // For an input that triggers the fault. It ends as soon as it has one.
    void seekTrigger(Seconds time, const std::stop_token& stop);

    // For an input that the patched code fails on. It ends as soon as the check is settled.
    void seekSibling(Seconds time, const std::stop_token& stop);

    std::optional<FuzzingEffort> effort(Side side) const;
    std::vector<std::string> harmless(Side side) const; // its corpus, less what crashed there
    bool hasSoughtSiblings() const { return m_hasSoughtSiblings; } // for a campaign, at least
    int crashesNotRepeated() const { return m_crashesNotRepeated; }

private:
    using Inputs = std::vector<std::string>;
    using Enough = std::function<bool()>;

    struct Round {
        Side side = Side::After;
        Seconds time{};
        Inputs inputs;
        bool followsValues = false;
        std::uint64_t longest = 0; // 0: inputs start short and grow
    };

    void tryKnownInputs(const std::stop_token& stop);
    void makeVariants(Seconds time, const std::stop_token& stop);
    void tryVariants(Seconds time, const Enough& enough, const std::stop_token& stop);
    Round aroundTriggers(Seconds time, int turn) const;
    void fuzz(Round round, const Enough& enough, const std::stop_token& stop);
    void keep(const Round& round, const FuzzRun& run, const std::stop_token& stop);
    void record(Side side, const FuzzRun& run);
    void sweep(Side side, Inputs& inputs, Seconds time, const Enough& enough,
               const std::stop_token& stop);
    bool isWorthComparing(const Report& report, Side side);
    bool seeksLeaks() const;

    const TestStand& m_stand;
    TwinHarness& m_twin;
    std::string m_dictionary;
    std::atomic<int> m_turns = 0;
    std::atomic<int> m_runs = 0;
    std::atomic<bool> m_hasMadeVariants = false;
    std::atomic<bool> m_hasSoughtSiblings = false;
    std::atomic<int> m_leaks = 0;
    std::atomic<int> m_crashesNotRepeated = 0;

    mutable std::mutex m_mutex; // over all below
    std::set<std::string> m_corpus;
    Sided<std::set<std::string>> m_crashing;
    std::set<std::string> m_tried;        // of the inputs that came from elsewhere
    Sided<std::set<CoveredEdge>> m_edges; // that the corpus reaches
    Inputs m_variants;                    // that are yet to be run
    Sided<std::map<RawStack, int>> m_timesSeen;
    Sided<std::optional<FuzzingEffort>> m_effort;
};

} // namespace assay::patch
