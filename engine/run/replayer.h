// Runs inputs through a target one at a time, each in a process of its own, and says how each
// ended.
#pragma once

#include "engine/run/fuzzer.h"

#include <memory>

namespace assay {

// How a program is given an input.
enum class Feeding {
    ForkServer, // it was linked with Replayer::driver(): started once, it forks for each input
    LibFuzzer,  // a fuzzer that the user built, started for each input
    Arguments,  // any program, likewise: `@@` is the input's file; with no `@@`, standard input

    PlatformDriver, // a CrossBuilder made it, for any platform
};

struct ReplayTarget {
    Runnable runnable; // its knobs give the limits on memory, and say whether leaks are looked for
    Feeding feeding = Feeding::ForkServer;
    std::vector<std::string> arguments;             // after the program's name
    std::map<std::string, std::string> environment; // set over detectorEnvironment(knobs)

    // On the JVM, `arguments` are its own options, and this leaves out Jazzer's instrumentation.
    bool isBare = false;
};

struct ReplayOptions {
    Seconds time{25};          // past it the run is a `timeout`, with the stack that it had then
    bool looksForLeaks = true; // that costs milliseconds in each run that does not crash
};

struct Replayed {
    Ending ending = Ending::Exited;
    int code = 0; // the exit code or the signal
    Seconds elapsed{};

    // In order, and none if the input did no harm. An end that no detector explains has one too:
    // `SEGV`, `ABRT`, `stack-overflow`, `timeout`, `out-of-memory`, `exit-3`. Under the fork server
    // these come with a stack in any build. `input` is not filled in.
    std::vector<Report> reports;

    std::string errors;  // the end of what it wrote to standard error, reports included
    bool forked = false; // it left processes behind, which were ended
    std::optional<std::int64_t> allocatedBytes; // on the JVM, by the harness's thread
};

// For one thread at a time: open one for each worker. Under the fork server every run starts from
// the same state, so the same input touches the same addresses; a report's code addresses are
// offsets in a module, and so hold for every session of a program. Nothing outlives the session.
class ReplaySession {
public:
    virtual ~ReplaySession() = default;

    // The harness gets a heap buffer of the input's exact size. Throws Cancelled on a stop, after
    // which the session can still be used, and Error(CannotRun) if the program or a detector does
    // not work on the device.
    Replayed run(std::string_view input, const ReplayOptions& options, const std::stop_token& stop)
    {
        return runJoined({&input, 1}, options, stop);
    }

    // The input is these pieces, one after another.
    virtual Replayed runJoined(std::span<const std::string_view> pieces,
                               const ReplayOptions& options, const std::stop_token& stop) = 0;
};

// C that is linked beside the fork server, to observe more. See resources/runtime.
enum class Instrument { GuardPages, WriteWatch, CallTrace };
constexpr auto wordsOf(Instrument)
{
    return words("guard_pages", "write_watch", "call_trace");
}

class Replayer {
public:
    virtual ~Replayer() = default;

    // The fork server's main, for Toolchain::buildProgram, in any Flavour. A Flavour that does not
    // count edges runs faster.
    virtual Driver driver() const = 0;
    virtual SourceFile sourceOf(Instrument instrument) const = 0;

    // Starts nothing until the first run.
    virtual std::unique_ptr<ReplaySession> open(const ReplayTarget& target) const = 0;
};

} // namespace assay
