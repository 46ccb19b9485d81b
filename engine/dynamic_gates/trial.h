// One plan's build on the test bench: what the dynamic gates are given, and what they observe.
#pragma once

#include "engine/dynamic_gates/campaign.h"
#include "engine/dynamic_gates/fault_log.h"
#include "engine/dynamic_gates/repeats.h"
#include "engine/run/fuzzer.h"

namespace assay {

struct BuiltHarness {
    const BuiltLibrary& library;
    Emitted emitted;
    Program program;
};

struct HarnessTrial {
    const Plan& plan;
    const BuiltHarness& built;
    const Backends& backends;
    const Job& job;
    const std::vector<std::string>& validInputs;
    FuzzRequest campaignRequest; // with no time, no campaign runs
    FaultLog faults;

    std::int64_t inputsRun = 0;
    std::optional<Repeats> repeats;
    std::optional<Campaign> campaign;

    Runnable runnable() const;

    // One process, which stops at the first fatal fault or timeout. Its faults go into the log.
    struct Replayed {
        ReplayRun run;
        std::vector<Fault> faults;
        bool crashed = false;
    };
    Replayed replay(std::span<const std::string> inputs);
    Seconds replayLimit() const; // for one input

    // The valid inputs whose length the knobs let through.
    std::vector<std::string> admittedInputs() const;

    // One byte over and over, as near to `length` times as the knobs let through.
    std::string filler(std::uint64_t length, char byte) const;
};

} // namespace assay
