// One finding on the test bench: what the gates are given, and how they replay it.
#pragma once

#include "engine/ladder/ladder_rig.h"
#include "model/finding/finding.h"

namespace assay {

// One report of one run.
struct SeenFault {
    CrashRecord crash;
    Report report;
    std::string errors; // all that the run wrote
    Seconds elapsed{};
};

using FaultTest = std::function<bool(const SeenFault&)>;

struct FindingTrial {
    // Each replay of a hang waits this long. Intake has already waited out the whole timeout.
    static constexpr Seconds hangTime{1};
    static constexpr int mostAttempts = 30;

    LadderRig& rig;
    const Finding& finding;
    const Job& job;
    Path project;
    std::string original;
    std::string input; // the minimised one once F2 has passed it, and till then the original
    Seconds timeLimit{};
    Judgement judgement;

    bool isHang() const { return finding.crash.faultClass == FaultClass::Timeout; }
    bool reproduces() const;
    bool isFlaky() const;
    int attempts() const; // that it takes to be fairly sure that a fault does not come

    // Throws Error, with the reason, for a gate that needs a fault which comes again.
    void requireReproduction() const;

    // `input`, and the original if that differs: a smaller input may be too small for another
    // build.
    std::vector<std::string_view> inputs() const;

    FaultTest sameFault() const;
    std::unique_ptr<ReplaySession> open(const LadderBuild& build) const;

    // One run. Empty if it did no harm.
    std::vector<SeenFault> play(const LadderBuild& build, ReplaySession& session,
                                std::string_view bytes) const;

    struct Search {
        std::optional<SeenFault> found;
        std::optional<SeenFault> other; // the last fault that did not pass the test
    };
    Search seek(const LadderBuild& build, std::span<const std::string_view> candidates,
                const FaultTest& test) const;
};

// "heap-buffer-overflow in parse_string"
Message describe(const CrashRecord& crash);

} // namespace assay
