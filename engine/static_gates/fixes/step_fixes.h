// Fixes that change, move or remove one step. Several gates offer each of them.
#pragma once

#include "engine/static_gates/plan_index.h"
#include "model/verdict/verdict.h"

namespace assay {

// Replaces the argument, or adds it.
void putArgument(Call& call, const std::string& parameter, Value value);

// `step` must be a call.
Edit changedCall(const Step& step, const std::function<void(Call&)>& change);

Fix passInstead(const CallSite& site, const std::string& parameter, Value value, Message advice);
Fix passNeutral(const CallSite& site, const std::string& parameter);

// For a value that cannot stay: an argument becomes NULL or 0, and any other step goes.
Fix dropValue(const PlanIndex& index, const Step& step, const std::string& parameter);

Fix changeKind(Slice slice, SliceKind kind, Message advice);
Fix removeStep(const std::string& step);
Fix removeDeclaration(const Place& place);
Fix addGuard(const Plan& plan, const Step& step, const std::string& resource);
Fix putInAttempt(const Plan& plan, const Step& step, std::vector<std::string> catches);
Fix nameDestroyed(const Step& step, const std::string& resource);

// Binds what a call makes: through its Filled parameter if it has one, or else its result.
Fix bindResult(const Plan& plan, const CallSite& site);

Fix moveAfter(const std::string& step, const std::string& other);

// Moves the use before the destruction if what it needs is there by then, or else the destruction
// after the use.
Fix useBeforeEnd(const PlanIndex& index, const Step& use, const std::string& ender,
                 const std::string& creator);

} // namespace assay
