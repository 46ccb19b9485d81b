// Whether a patch removes the cause of a fault, and the evidence.
#pragma once

#include "model/finding/crash_record.h"
#include "model/patch/diff.h"

#include <cstdint>

namespace assay {

enum class PatchVerdict { Incomplete, Held, NotShown };
constexpr auto wordsOf(PatchVerdict)
{
    return words("incomplete", "held", "not_shown");
}

enum class RegionRole {
    Touched,
    Reached, // a touched function can call it
    Caller,  // not in the region: an entry point, or on the shortest way from one
};
constexpr auto wordsOf(RegionRole)
{
    return words("touched", "reached", "caller");
}

struct LinesRun {
    int run = 0;
    int total = 0;

    bool operator==(const LinesRun&) const = default;
};

// A node of the region's graph.
struct RegionFunction {
    std::string name;
    SourceLocation location; // relative to the root. Before the patch, unless the patch adds it
    RegionRole role = RegionRole::Touched;
    int depth = 0; // calls from a touched function; negative for a caller
    bool isEntryPoint = false;
    bool isAdded = false;
    std::vector<int> callees; // positions in the region
    // By the accepted harnesses; by all that ran, if none was accepted. None: not measured.
    std::optional<LinesRun> before;
    std::optional<LinesRun> after;

    bool operator==(const RegionFunction&) const = default;
};

enum class AttemptOutcome { Accepted, Blocked, DoesNotBuild, DidNotTrigger };
constexpr auto wordsOf(AttemptOutcome)
{
    return words("accepted", "blocked", "does_not_build", "did_not_trigger");
}

struct FuzzingEffort {
    double seconds = 0;
    std::int64_t executions = 0;

    bool operator==(const FuzzingEffort&) const = default;
};

// One harness that was tried.
struct HarnessAttempt {
    std::string name;
    std::string producer; // `user` for the one that was given
    AttemptOutcome outcome = AttemptOutcome::DidNotTrigger;
    std::vector<Message> reasons; // violations, or the compiler's errors
    // These files are kept for one that was accepted or met a fault.
    std::string harness;
    std::string plan; // empty for a harness that somebody wrote
    std::string certificate;
    std::optional<std::int64_t> planId; // its row in the project
    std::optional<FuzzingEffort> before;
    std::optional<FuzzingEffort> after;

    bool operator==(const HarnessAttempt&) const = default;
};

enum class FaultFate {
    Fixed,      // no input has it after the patch
    Survives,   // a fault of the region, or its sibling, that the patched code still has
    Changed,    // an input that had the region's fault now has another
    Introduced, // on an input that was harmless before the patch
    Unrelated,  // both trees have it, and it has nothing to do with the patch
};
constexpr auto wordsOf(FaultFate)
{
    return words("fixed", "survives", "changed", "introduced", "unrelated");
}

// A row of the before-and-after table: one kind of fault in one function, and an input that has it.
struct PatchFault {
    FaultFate fate = FaultFate::Fixed;
    bool isWitness = false; // it makes the patch incomplete
    Message why;
    int attempt = 0;   // the harness that takes `input`, by its position
    std::string input; // a file
    bool isMinimised = false;
    std::optional<CrashRecord> before; // what that input does on each tree; none: it runs clean
    std::optional<CrashRecord> after;
    int inputsBefore = 0; // how many of the inputs that were compared have this fault
    int inputsAfter = 0;

    const CrashRecord& crash() const; // the one that the row is about

    bool operator==(const PatchFault&) const = default;
};

// Its own files are named by absolute paths, and stored relative to its folder.
struct PatchCheck {
    std::int64_t id = 0;
    std::string target; // the library's name
    std::string patch;  // the file, or `OLD..NEW`
    std::string root;
    std::vector<std::string> command;
    std::string createdAt; // ISO 8601, UTC
    double seconds = 0;

    PatchVerdict verdict = PatchVerdict::NotShown;
    Message why;
    Diff diff;
    std::vector<RegionFunction> region; // by depth, then the callers, then the added ones
    std::vector<HarnessAttempt> attempts;
    std::vector<PatchFault> faults; // the witnesses first
    std::vector<Message> notExercised;
    std::vector<Message> remarks;
    std::string report; // a text file

    std::vector<PatchFault> witnesses() const;

    bool operator==(const PatchCheck&) const = default;
};

} // namespace assay
