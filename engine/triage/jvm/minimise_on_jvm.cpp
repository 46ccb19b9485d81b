#include "engine/triage/jvm/minimise_on_jvm.h"

#include "engine/jvm/jvm_limits.h"

#include <fmt/format.h>

namespace assay {

MinimisedCrash minimiseOnJvm(const Replayer& replayer, CrashToMinimise crash,
                             const CrashRecord& fault, const Job& job)
{
    // A second worker's cuts are often discarded, and to stop a run is to end its JVM.
    crash.workers = 1;

    // Frames shrink as the JIT compiles them, so an input that only just overflows does not always.
    const bool overflowsStack = fault.faultClass == FaultClass::StackExhaustion;
    if (overflowsStack)
        crash.target.arguments.push_back(fmt::format("-Xss{}k", 2 * jvmStackKb));

    // Only a detector's finding needs Jazzer, and a JVM starts sooner without.
    crash.target.isBare = fault.faultClass != FaultClass::Sink;
    MinimisedCrash result = minimiseCrash(replayer, crash, job);
    if (result.reproduced || !crash.target.isBare || job.stop.stop_requested())
        return result;
    if (overflowsStack)
        return {std::string(crash.input), true, true, result.testsRun};
    crash.target.isBare = false;
    return minimiseCrash(replayer, crash, job);
}

} // namespace assay
