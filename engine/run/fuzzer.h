// A fuzzing engine. The one program that is linked with its driver both fuzzes and replays.
#pragma once

#include "engine/run/device.h"
#include "engine/run/report.h"

#include <algorithm>
#include <span>

namespace assay {

// A harness that is ready to run.
struct Runnable {
    const Device& device;
    Path program;
    Knobs knobs;
    Path scratchParent; // each run makes a folder of its own in here, and removes it
};

struct CoveredEdge {
    std::int64_t function = 0; // its address, less that of LLVMFuzzerTestOneInput
    std::uint32_t index = 0;   // among that function's edges

    auto operator<=>(const CoveredEdge&) const = default;
};

struct FuzzRequest {
    Seconds time{};
    std::uint64_t seed = 0;
    std::vector<std::string> corpus;
    std::string dictionary;
    std::int64_t mostExecutions = 0; // it ends after these too, which a seed repeats; 0: no limit
    bool followsValues = false;      // an input that comes closer in a comparison is kept too
    bool startsLong = false;         // inputs may have any length at once, and do not grow to it
};

struct FuzzRun {
    Seconds elapsed{};
    std::int64_t executions = 0;
    std::optional<bool> coverageGrew; // none if it never got past the corpus that it was given
    bool stalled = false;             // one input was still running well after the time was up
    std::vector<CoveredEdge> edges;
    std::vector<std::string> corpus; // what it was given, and what it added
    std::vector<Report> reports;
    std::optional<Rarity> rarity; // none if it generated no input
};

struct ReplayRun {
    std::vector<Seconds> times; // inside the harness, for each input that ran to a clean end
    bool timedOut = false;      // on the input after those
    std::vector<Report> reports;
};

// A replay in which the same input may come many times.
struct Itinerary {
    std::span<const std::string> inputs;
    std::vector<std::size_t> order; // of `inputs`; a few thousand at most
    Seconds timeEach{};
    bool withEdges = true;
    std::uint32_t stir = 0; // each value gives other addresses, and other numbers from rand()
};

// What one execution did, and what it left behind.
struct Footprint {
    Seconds time{};
    std::int64_t heapGained = 0; // in bytes
    std::int64_t descriptorsGained = 0;
    std::vector<CoveredEdge> edges;
};

struct TrackedRun {
    std::vector<Footprint> footprints; // of the executions that returned
    bool timedOut = false;             // on the one after those
    std::vector<Report> reports;

    const Report* fatalReport() const
    {
        const auto found = std::ranges::find_if(reports, &Report::endedRun);
        return found == reports.end() ? nullptr : &*found;
    }
};

// Each run is one process, which stops at the first fault that is fatal. It throws Error(CannotRun)
// if the program or a detector does not work on the device.
class Fuzzer {
public:
    virtual ~Fuzzer() = default;

    virtual std::string name() const = 0;
    virtual Driver driver() const = 0;

    virtual FuzzRun fuzz(const Runnable& runnable, const FuzzRequest& request,
                         const std::stop_token& stop) const = 0;

    // In order, each from a heap buffer of its exact size.
    virtual ReplayRun replay(const Runnable& runnable, std::span<const std::string> inputs,
                             Seconds timeEach, const std::stop_token& stop) const = 0;

    // It runs nothing but the itinerary, and so does not look for leaks.
    virtual TrackedRun track(const Runnable& runnable, const Itinerary& itinerary,
                             const std::stop_token& stop) const = 0;
};

} // namespace assay
