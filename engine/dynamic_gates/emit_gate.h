// EMIT: the plan must be written as source, and that source must compile and link. It stands
// between the static gates and the dynamic ones, which cannot run without it.
#pragma once

#include "engine/emit/emitter.h"
#include "model/verdict/verdict.h"

namespace assay {

struct Admission {
    GateResults gates;              // the static ones; every gate, if the plan goes no further
    std::optional<Emitted> emitted; // none if it goes no further
};

// All that needs no compiler. `force` lets a plan past a static gate that blocks it.
Admission admit(const Plan& plan, bool force, const Backends& backends);

GateResult harnessBuilt(const Emitted& emitted);

// EMIT failed, with the compiler's diagnostic, and every dynamic gate not run.
GateResults harnessNotBuilt(const Emitted& emitted, const Error& error);

} // namespace assay
