// A plan as one self-contained Java class.
#pragma once

#include "engine/emit/emitter.h"

namespace assay::java {

enum class JavaRendering { Jazzer, Traced, JUnit };

// `Harness`, or for JUnit a name that Maven takes for a test's.
std::string classNameOf(const Plan& plan, JavaRendering rendering);

// Fills in the harness and its spans. Throws EmitRefused.
Emitted writeHarnessClass(const Plan& plan, JavaRendering rendering);

} // namespace assay::java
