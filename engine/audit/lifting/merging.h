// Two routes become one where that loses nothing about the resources.
#pragma once

#include "engine/audit/lifting/route.h"

namespace assay::lifting {

bool canMerge(const World& world, const Route& one, const Route& other);

// What differs becomes unknown.
void merge(World& world, Route& into, const Route& other);

} // namespace assay::lifting
