// Writes one call, without its guards: its arguments, what becomes of its result, and what it does
// to its resources. It records all that might be read, and what is not is removed later.
#pragma once

#include "backends/emitters/c/tracing.h"

namespace assay::source {

enum class Rendering { Plain, Traced };

Block writeCall(const Plan& plan, Variables& variables, const Step& step, const Turns& turns,
                Rendering rendering);

// Declares the plain local that the call constructs or returns.
Block writeConstruction(const Plan& plan, Variables& variables, const Step& step,
                        const Turns& turns);

} // namespace assay::source
