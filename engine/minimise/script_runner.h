// Runs the user's own test script, with the user's environment and folder and no sandbox.
#pragma once

#include "engine/run/command.h"

#include <span>
#include <stop_token>

namespace assay {

struct Script {
    Path file;
    double timeoutSeconds = 0;       // then its process group gets SIGALRM; 0: never
    std::vector<std::string> limits; // `RLIMIT_CPU=60`
    bool inheritsOutput = false;
    bool inheritsErrors = false;
    bool outputJoinsErrors = false; // when Assay's standard output is kept for JSON

    bool operator==(const Script&) const = default;
};

struct ScriptRun {
    Ending ending = Ending::Exited; // or Signalled
    int code = 0;
    bool timedOut = false; // it may have caught the signal, and passed all the same
    bool forked = false;   // it left processes behind, which were ended
    std::string errors;    // the start and end of its standard error, unless that was inherited

    bool passed() const { return ending == Ending::Exited && code == 0; }
};

// Runs the script once, with the pieces on its standard input. It may be called from several
// threads at once. A stop sends the script's group SIGTERM, waits briefly, and throws Cancelled.
using ScriptTest =
    std::function<ScriptRun(std::span<const std::string_view> pieces, const std::stop_token& stop)>;

class ScriptRunner {
public:
    // With no timeout, a run is called slow after this long.
    static constexpr std::chrono::seconds slow{10};

    virtual ~ScriptRunner() = default;

    // Throws Error(BadInput) if the file cannot be run, or a limit cannot be set.
    virtual ScriptTest prepare(const Script& script, std::function<void()> onSlow) const = 0;
};

} // namespace assay
