// Screens a fault for signs that the harness caused it. It reads one report against the plan, and
// proves nothing: a fault that passes is not thereby the library's.
#pragma once

#include "engine/run/stack_names.h"

namespace assay {

struct Scene {
    const Plan& plan;
    const Emitted& emitted;
    const Report& report;
    Stack stack;
    Stack freedBy;
    Stack allocatedBy;
};

std::optional<Message> whyHarnessAtFault(const Scene& scene);

} // namespace assay
