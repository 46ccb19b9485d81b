// One harness, built on both sides of a patch. Each program is made when it is first needed, and
// one that does not build is Error(BadInput). Several threads may use it at once.
#pragma once

#include "engine/patch/candidate.h"
#include "engine/patch/stand.h"
#include "engine/run/replayer.h"
#include "engine/triage/crash_namer.h"

namespace assay::patch {

class TwinHarness {
public:
    TwinHarness(const TestStand& stand, int attempt, PatchCandidate candidate, Emitted emitted);

    int attempt() const { return m_attempt; }
    const PatchCandidate& candidate() const { return m_candidate; }
    const Emitted& emitted() const { return m_emitted; }

    // Against any build of the library, in a folder of that name.
    Program build(const BuiltLibrary& library, const Driver& driver, const std::string& name,
                  const std::stop_token& stop) const;

    FuzzRun fuzz(Side side, const Knobs& knobs, const FuzzRequest& request,
                 const std::stop_token& stop);
    std::vector<Footprint> track(Side side, std::span<const std::string> inputs,
                                 const std::stop_token& stop); // as far as the first fault
    Replayed replay(Side side, std::string_view input, const ReplayOptions& options,
                    const std::stop_token& stop);

    // Runs it on both sides and enters it in the ledger. False if neither has a fault.
    bool compare(const std::string& input, const std::stop_token& stop);

    // Enters the smallest input that it can find, in that time, with the same fault on that side.
    // False if the input itself does not have it.
    bool minimise(const std::string& input, const CrashRecord& crash, Side side, Seconds time,
                  const std::stop_token& stop);

    // Likewise, with the gravest fault that it has there.
    void minimise(const std::string& input, Side side, Seconds time, const std::stop_token& stop);

    // Ends the processes that wait for inputs.
    void rest();

private:
    struct OneSide {
        std::mutex fuzzing;
        std::optional<Program> fuzzer;
        std::mutex replaying;
        std::optional<Program> replayer;
        std::optional<CrashNamer> namer;
        std::unique_ptr<ReplaySession> session;
    };

    Runnable fuzzTarget(Side side, const Knobs& knobs, const std::stop_token& stop);
    ReplayTarget replayTarget(Side side, const std::stop_token& stop);
    std::vector<SeenFault> faultsIn(const Replayed& run, Side side, const std::stop_token& stop);
    InputComparison comparisonOf(const std::string& input, const std::stop_token& stop);

    const TestStand& m_stand;
    int m_attempt;
    PatchCandidate m_candidate;
    Emitted m_emitted;
    GateResults m_staticGates;
    Sided<OneSide> m_sides;
};

} // namespace assay::patch
