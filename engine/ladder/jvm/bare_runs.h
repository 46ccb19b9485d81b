// F4, F5 and the second opinion on the JVM, which all ask one thing: does the fault come in a JVM
// that has no Jazzer, with the JIT compiler and without?
#pragma once

#include "engine/ladder/finding_trial.h"

namespace assay {

// The first build, with none of Jazzer's instrumentation.
LadderBuild bareBuildOf(const FindingTrial& trial);

// Whether each run with the fault costs the start of another JVM.
bool endsItsJvm(const Finding& finding);

// What F1 and F2 replay on, in any language: the first build, but bare if the fault ends its JVM,
// since Jazzer takes seconds to start.
LadderBuild replayBuildOf(const FindingTrial& trial);

// Under -Xint. It does not run for a fault that did not come again.
SecondOpinion askBytecodeInterpreter(const FindingTrial& trial);

// Both throw Error for what they cannot do.
Verdict checkJitVariant(const FindingTrial& trial);
Verdict checkJazzerArtefact(const FindingTrial& trial);

} // namespace assay
