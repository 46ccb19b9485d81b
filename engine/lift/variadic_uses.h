// The ways in which tests call each variadic function.
#pragma once

#include "engine/api/library.h"
#include "engine/lift/trace.h"

namespace assay::usage {

// Adds up to 60 for a function, of at most 16 extra arguments each, chosen for variety.
void learnVariadicUses(Library& library, const std::vector<Trace>& traces);

} // namespace assay::usage
