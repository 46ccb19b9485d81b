// Decides what it means when a step meets a resource in the phases that it may be in.
#pragma once

#include "engine/static_gates/lifetimes.h"
#include "engine/static_gates/paths/path_state.h"
#include "engine/static_gates/plan_index.h"

namespace assay {

struct Encounter {
    const PlanIndex& index;
    const Step& step;
    const Resource& resource;
    std::string parameter;
    const Track& arriving; // before the step's guards
    Phases running = 0;    // once they have passed; none if they never do
};

LifeEvent eventOf(const Encounter& at, LifeEventKind kind);

LifeEvent judgeUse(const Encounter& at);

// `normal` is Destroyed or HandedOver.
LifeEvent judgeRelease(const Encounter& at, LifeEventKind normal);

// Each gives a fault or nothing.
std::optional<LifeEvent> judgeRebinding(const Encounter& at);
std::optional<LifeEvent> judgeLeaving(const Encounter& at);
std::optional<LifeEvent> judgeParts(const Encounter& at);

// Whether the argument is where the callee makes the object, rather than a use of one.
bool isFilledThrough(const Encounter& at);

// Whether the harness has to release what this track holds.
bool mustBeReleased(const PlanIndex& index, const Resource& resource, const Track& track);

// The argument by which a call takes this resource over, always or on success.
const Argument* takenOver(const std::optional<CallSite>& site, std::string_view resource);

} // namespace assay
