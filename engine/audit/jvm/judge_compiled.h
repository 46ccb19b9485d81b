// Grades the lifts of a Jazzer harness with the static gates.
#pragma once

#include "engine/audit/jvm/compiled_harness.h"

namespace assay {

// It has the violations of every entry point, and the plan of the first.
HarnessAudit judgeCompiled(LiftedClass harness, const Target& library);

} // namespace assay
