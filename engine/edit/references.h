// Visits every place where a plan names one of its own parts.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

#include <set>

namespace assay {

// The visitor may change the id.
using ReferenceVisitor = std::function<void(PlaceKind kind, std::string& id)>;

void forEachReference(Value& value, const ReferenceVisitor& visit);

// Those of the step itself, not of the steps inside it.
void forEachReference(Step& step, const ReferenceVisitor& visit);
void forEachReference(Plan& plan, const ReferenceVisitor& visit);

// The ids that the plan gives its steps, slices, resources, scratch, stubs and raw blocks.
void forEachDefinition(Plan& plan, const ReferenceVisitor& visit);

// The slice or scratch that a scratch, a piece or a stub is made from.
std::optional<Place> sourceOf(const Plan& plan, const Place& place);

// What the steps refer to, and what that in turn is made from.
std::set<Place> placesUsed(Plan plan);

// Drops the slices, resources, scratch, stubs and functions that `drops` picks.
void dropDeclarations(Plan& plan, const std::function<bool(const Place&)>& drops);

} // namespace assay
