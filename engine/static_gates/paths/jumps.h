// Where a call lands if it does not return: at the end of which attempt.
#pragma once

#include "engine/static_gates/plan_index.h"

namespace assay {

// The fact that it may leave by longjmp. A release is taken to return, and so is a call that the
// library's jump buffer comes from, since no attempt can stand around either.
const Fact* jumpOf(const PlanIndex& index, const CallSite& site);

// Each is null if no attempt around the step would stop it.
const Step* landingOfJump(const PlanIndex& index, const Step& step);
const Step* landingOfException(const PlanIndex& index, const Step& step, std::string_view type);
const Step* landingOfJavaException(const PlanIndex& index, const Step& step,
                                   const claim::Throws& thrown);

// All the attempts that this call may abandon.
std::vector<const Step*> landingsOf(const PlanIndex& index, const CallSite& site);

} // namespace assay
