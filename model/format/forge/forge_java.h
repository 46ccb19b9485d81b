// Harness Forge writes a Java plan in the words that it has for C.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// Gives an imported plan's functions the names and forms of model/api/java_types.h, and puts its
// calls into an attempt that catches what they declare, as Harness Forge's harness does.
void adaptForgeJavaPlan(Plan& plan);

} // namespace assay
