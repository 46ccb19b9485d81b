// Lifts Jazzer harnesses with ASM, in a JVM of its own.
#pragma once

#include "engine/audit/jvm/compiled_harness.h"

namespace assay {

std::shared_ptr<CompiledHarnessReader> makeAsmHarnessReader();

} // namespace assay
