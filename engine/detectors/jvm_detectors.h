// The JVM's twin of checkDetectors.
#pragma once

namespace assay {

struct HarnessTrial;

// Proves that an exception is reported and that Jazzer's hooks fire, and notes in the trial's
// `sight` the native code and the dependencies, which neither sees into.
void checkJvmDetectors(HarnessTrial& trial);

} // namespace assay
