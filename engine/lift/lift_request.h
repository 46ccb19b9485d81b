// Lifts one plan on request: from a named test, or for a program's own entry point.
#pragma once

#include "engine/api/library.h"
#include "engine/jobs/requests.h"

namespace assay {

struct LiftRequest {
    TargetRequest target;
    RunOptions options;
    std::string only; // the entry point, or a function that a lifted sequence must call

    // For a test.
    Path file;
    std::string routine;

    // For a program.
    std::optional<Channel> channel;
    bool wantsSequence = false; // the calls that it makes, in place of a call to it
};

struct Lifted {
    std::vector<Plan> plans;          // the best first; none is blocked by a static gate
    std::vector<std::string> dropped; // what the test calls and the first plan does not
};

Lifted liftTest(const LiftRequest& request, const Backends& backends, const Job& job);
Lifted liftProgram(const LiftRequest& request, const Backends& backends, const Job& job);

} // namespace assay
