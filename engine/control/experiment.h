// What D4 and D2 share: a plan's harness on the planted copy, and where its corpus went there.
#pragma once

#include "engine/control/control_copy.h"
#include "engine/control/control_program.h"

namespace assay {

struct HarnessTrial;

// Each part is made by the first gate that asks for it.
struct ControlExperiment {
    std::optional<ControlHarness> harness;
    std::optional<Error> failure; // to build it, which is not tried twice

    std::optional<ControlProgram> program;
    std::optional<SiteTrace> trace;
    std::vector<bool> entered;   // for each function of the harness's map
    std::vector<bool> reachable; // likewise, by the call graph
};

// Builds the copy and links the harness, which needs no corpus yet. A failure is left for the gates
// to report.
void prepareExperiment(HarnessTrial& trial);

// Why neither gate has anything to work on; none if they have.
std::optional<Message> whyNoExperiment(const HarnessTrial& trial);

// Throws Error if the copy cannot be built.
const ControlHarness& plantedHarnessOf(HarnessTrial& trial);

// With every part made. Throws Error if the copy cannot be built or run.
const ControlExperiment& tracedExperiment(HarnessTrial& trial);

// Why it would prove nothing that no input reached a site; none if it would.
std::optional<Message> whyInconclusive(const ControlExperiment& experiment);

// `wanted`, or less if that is over a `share` of the time that the trial has left.
Seconds budgetWithin(const HarnessTrial& trial, Seconds wanted, double share);

} // namespace assay
