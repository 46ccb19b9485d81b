// Minimises a crash in one JVM, which costs far more to start than an input costs to run.
#pragma once

#include "engine/minimise/minimise_crash.h"

namespace assay {

// As minimiseCrash. `fault` is what `crash` is to keep.
MinimisedCrash minimiseOnJvm(const Replayer& replayer, CrashToMinimise crash,
                             const CrashRecord& fault, const Job& job);

} // namespace assay
