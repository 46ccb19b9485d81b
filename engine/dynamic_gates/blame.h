// Screens a fault for signs that the harness caused it. It reads one report against the plan, and
// proves nothing: a fault that passes is not thereby the library's.
#pragma once

#include "engine/dynamic_gates/planned_call.h"
#include "engine/run/stack_names.h"

namespace assay {

struct Scene {
    const Plan& plan;
    const Emitted& emitted;
    const Report& report;
    Stack stack;
    Stack freedBy;
    Stack allocatedBy;
    const GateResults* staticResults = nullptr; // of the plan, if they are at hand
};

struct Suspicion {
    Message why;
    bool restsOnGuess = false;
};

std::optional<Suspicion> suspectHarness(const Scene& scene);

// The plan's call that a stack passes through.
std::optional<PlannedCall> callUnder(const Stack& stack, const Scene& scene);

} // namespace assay
