// Starts plans, and adds the variables that their steps refer to.
#pragma once

#include "engine/edit/edited.h"

namespace assay {

Plan emptyPlan(const Target& target);

// A copy for the user to change, under a name that is not among `takenNames`.
Plan duplicatePlan(Plan plan, const std::vector<std::string>& takenNames);

// Each takes `id` as a wish, and makes it a C identifier that the plan does not use yet.
// The first slice of variable length is the remainder; later ones are bounded and go before it.
Edited addSlice(Plan plan, SliceKind kind, const std::string& id = {});
Edited addScratch(Plan plan, Scratch scratch);
Edited addResource(Plan plan, Resource resource);

// It answers that all is well, and one that supplies gets the input as its source.
Edited addStub(Plan plan, Stub stub);
Plan setStubUse(Plan plan, const std::string& stub, CallbackUse use); // likewise

// The slice also gets the salt, sample or source that its new origin needs, and loses the others.
Plan setOrigin(Plan plan, const std::string& slice, SliceOrigin origin);
bool suits(SliceOrigin origin, const Slice& slice); // by whether it is a number

} // namespace assay
