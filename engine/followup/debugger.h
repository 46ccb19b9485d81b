// Opens a finding's crash in a debugger.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/finding.h"

namespace assay {

class Debugger {
public:
    virtual ~Debugger() = default;

    // Starts `program`, whose first word is the file, and stops where it faults. Throws
    // Error(CannotRun) if the debugger is not installed.
    virtual std::vector<std::string> commandFor(const std::vector<std::string>& program,
                                                const Path& standardInput) const = 0;

    // Runs the script in a terminal window of its own, and may not return until that is closed.
    virtual void openInTerminal(const Path& script, const std::stop_token& stop) const = 0;
};

struct DebugRequest {
    FindingId finding = 0;
    RunOptions options;
    bool opensTerminal = false;
};

// Builds the subject with full debugging information, and returns a script in the project's cache
// that starts the debugger on it. The script runs the target outside the sandbox.
Path debugFinding(const DebugRequest& request, const Backends& backends, const Job& job);

std::vector<std::string> commandFor(const DebugRequest& request);

} // namespace assay
