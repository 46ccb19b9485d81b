// Shrinks a crashing input for triage, keeping the fault that it has.
#pragma once

#include "engine/jobs/job.h"
#include "engine/run/replayer.h"

namespace assay {

struct CrashToMinimise {
    ReplayTarget target;
    std::string_view input;

    // Whether a run shows the fault. It is called from several threads at once, hundreds of times a
    // second: remember what it has symbolised.
    std::function<bool(const Replayed&)> hasSameFault;

    ReplayOptions options; // a hang needs a short time here, since each smaller hang waits it out
    int workers = 0;       // 0: every core
    std::optional<Seconds> budget; // past it, the best so far is the result
};

struct MinimisedCrash {
    std::string input;       // the original, if nothing smaller has the fault
    bool reproduced = false; // if the original did not show the fault, nothing was tried
    bool finished = false;   // neither a stop nor the budget cut it short
    std::int64_t testsRun = 0;
};

// A stop does not throw: the best so far comes back, so check the job afterwards.
MinimisedCrash minimiseCrash(const Replayer& replayer, const CrashToMinimise& crash,
                             const Job& job);

} // namespace assay
