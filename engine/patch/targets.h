// How the library is built on each side of a patch.
#pragma once

#include "engine/patch/trees.h"

namespace assay::patch {

// The user's target, as it is in the unpatched tree.
TargetRequest unpatchedRequest(const PatchRequest& request, const Trees& trees);

// With the sources that the patch adds, renames and deletes. Where it can, it keeps the unpatched
// tree's paths for those that stay as they are, so that they are compiled only once.
Target patchedTarget(const Target& unpatched, const PatchRequest& request, const Trees& trees);

// Whether the library's build may read that file, on either side.
bool isBuiltFrom(const Target& unpatched, const ChangedFile& file, const Trees& trees);

} // namespace assay::patch
