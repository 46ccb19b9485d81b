// From the lines that a patch changes to the functions that it touches.
#pragma once

#include "engine/patch/outline.h"
#include "engine/patch/trees.h"

namespace assay::patch {

// As against comments and layout.
bool changesCode(const ChangedFile& file, const Trees& trees);

// Those whose own lines change, and then those that use a macro, field, constant or table that
// changes. Where neither finds any, every function of these files.
std::vector<int> touchedBy(const Diff& files, const Outline& outline, const Trees& trees);

} // namespace assay::patch
