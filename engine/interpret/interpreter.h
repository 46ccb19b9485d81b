// Runs plans with no compile. One program is linked for a library, with a thunk for everything that
// a plan may call or touch, and it reads each plan as data.
#pragma once

#include "engine/run/fuzzer.h"
#include "model/api/api.h"

namespace assay {

// What the thunks are made for: all of the API, and whatever these plans use beyond it.
struct Repertoire {
    const Api& api;
    std::span<const Plan> plans;
};

// One execution. A roll other than 0 is mixed into the input's hash, so that one input can be tried
// under many draws. Roll 0 is what the emitted harness does.
struct Run {
    std::size_t input = 0;
    std::uint32_t roll = 0;

    auto operator<=>(const Run&) const = default;
};

struct Candidate {
    Plan plan;
    std::vector<Run> runs;
    Seconds time{1};     // no further run starts after this much processor time
    Seconds timeEach{2}; // a run that takes longer is a timeout
    int mostMishaps = 1; // after a fault it goes on with the next run, until there are this many
    std::string tapped;  // on the JVM, a call whose results are wanted
};

// A crash, leak, timeout or exhaustion of memory. Its stacks leave out the interpreter's own
// frames, and StackNames takes those of thunks and stubs for the harness's. So a fault struck
// outside the library if its named stack has no top() or startsIn(Owner::Harness). A function that
// is inline or a macro counts as its header's, but no sanitizer checks what it reads and writes
// itself.
struct Mishap {
    Report report;
    Run run;
    std::string step; // the call that was running; for a leak, the one that allocated
};

// Runs that ended in a mishap count too. An optional step runs when it is taken.
struct StepTally {
    int runs = 0;      // times that the step ran, its guards having passed
    int successes = 0; // of a call: times that it did not fail, and made what it binds
    Seconds time{};    // in an optional step, with all that is inside it; else not measured

    // The clean runs, among the first 256, in which a call succeeded or another step ran.
    std::vector<Run> succeededIn;
};

struct Tryout {
    std::optional<Message> refusal; // why it could not be interpreted; then the rest is empty
    int runs = 0;                   // that came to a clean end
    Seconds time{};
    std::vector<std::uint32_t> edges; // of clean runs, sorted; numbered alike throughout a stage
    std::vector<Run> finders;         // those that reached an edge that no earlier one had
    std::map<std::string, StepTally> steps; // every step has one
    std::vector<Mishap> mishaps;

    // Up to 32 different arrays of bytes or strings, of at most 64 KiB, that the tapped call gave.
    std::vector<std::string> written;
};

// A library that is ready to run plans. Several threads may use it at once.
class Stage {
public:
    virtual ~Stage() = default;

    // The keys of functions that have no thunk, because a call would not compile or link.
    virtual const std::map<std::string, Message>& unusable() const = 0;
    virtual std::size_t edgeCount() const = 0;

    // The program that the addresses in reports refer to.
    virtual const Program& program() const = 0;

    // In order and on one core, each candidate in a process of its own. The same arguments give the
    // same tryouts, unless a time limit strikes.
    virtual std::vector<Tryout> tryOut(std::span<const Candidate> candidates,
                                       std::span<const std::string> inputs,
                                       const std::stop_token& stop) const = 0;

    // Fuzzes a plan as if it had been emitted. Throws EmitRefused if it cannot be interpreted.
    virtual FuzzRun fuzz(const Plan& plan, const FuzzRequest& request,
                         const std::stop_token& stop) const = 0;

    // Likewise, as Fuzzer::track.
    virtual TrackedRun track(const Plan& plan, const Itinerary& itinerary,
                             const std::stop_token& stop) const = 0;

    // Runs a built harness in place of a plan, with its edges numbered as track() numbers them.
    // None from a stage that cannot load one: a native harness is a program of its own.
    virtual std::optional<TrackedRun> trackBuilt(const Program& /*harness*/,
                                                 const Itinerary& /*itinerary*/,
                                                 const std::stop_token& /*stop*/) const
    {
        return std::nullopt;
    }
};

class Interpreter {
public:
    virtual ~Interpreter() = default;

    // Builds in `folder`, which the caller owns and keeps for as long as the stage.
    virtual std::unique_ptr<Stage> prepare(const BuiltLibrary& library,
                                           const Repertoire& repertoire, const Path& folder,
                                           const Backends& backends, const Job& job) const = 0;
};

} // namespace assay
