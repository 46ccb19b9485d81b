// Weighs one fault by its kind, and by the part that the harness may have had in it.
#pragma once

#include "engine/dynamic_gates/attribution.h"
#include "engine/patch/comparison.h"

namespace assay::patch {

// As gate D9 has it. On the JVM, an exception that refuses by convention is nobody's fault either:
// a patch may well throw one that the harness was not written to catch.
Attribution blameFor(const Scene& scene);

// `plan` is null for the user's harness, whose calls are taken to be meant.
Gravity gravityOf(const CrashRecord& crash, Culprit culprit, const Plan* plan);

} // namespace assay::patch
