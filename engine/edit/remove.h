// Removes parts of a plan, and leaves no reference to them behind.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

// An argument that named a removed part becomes NULL or 0, as does an argument that is itself the
// place. A function or resource takes with it the steps that exist only for it. Declarations that
// the removal leaves unused go too, except the releaser of a resource that stays.
Plan removePlaces(Plan plan, const std::vector<Place>& places);

} // namespace assay
