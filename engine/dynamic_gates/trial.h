// One plan's build on the test bench: what the dynamic gates are given, and what they observe.
#pragma once

#include "engine/detectors/library_sight.h"
#include "engine/dynamic_gates/campaign.h"
#include "engine/dynamic_gates/fault_log.h"
#include "engine/dynamic_gates/repeats.h"
#include "engine/dynamic_gates/tracking.h"
#include "engine/jobs/deadline.h"
#include "engine/run/fuzzer.h"

#include <atomic>

namespace assay {

class Builds;
struct ControlExperiment;

struct BuiltHarness {
    const BuiltLibrary& library;
    Emitted emitted;
    Program program;
};

// Two gates may be at work on it at once: replay() and `faults` are safe for that, and each of the
// other results has one writer.
struct HarnessTrial {
    const Plan& plan;
    const BuiltHarness& built;
    const Backends& backends;
    const Job& job; // it stops at the deadline too
    const Deadline& deadline;
    Builds& builds;
    const std::vector<std::string>& validInputs;
    FuzzRequest campaignRequest; // with no time, no campaign runs
    FaultLog faults;

    int workers = 1;                 // the cores that this plan has to itself
    bool costlyGates = true;         // false: it is only being measured, and ends with D8 and D9
    bool positiveControl = true;     // false: D2 does not run
    std::vector<Detector> profiles;  // further detectors, each on a build of its own
    std::vector<Plan> peers;         // other producers' plans for the same entry point
    std::map<Gate, Verdict> settled; // gates that cannot judge this harness, and are not run

    std::atomic<std::int64_t> inputsRun = 0;
    std::optional<Repeats> repeats;
    std::optional<Campaign> campaign;
    std::shared_ptr<ControlExperiment> control;
    std::optional<InputSample> sample;
    std::vector<DetectorCheck> detectors;
    std::optional<LibrarySight> sight;
    std::optional<Error> obstacle; // the first that kept a gate from running
    std::once_flag obstacleMet;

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

    // What the campaign kept; with no campaign, what it would have started from.
    const std::vector<std::string>& corpus() const;

    // One byte over and over, as near to `length` times as the knobs let through.
    std::string filler(std::uint64_t length, char byte) const;
};

} // namespace assay
