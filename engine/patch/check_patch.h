// Does a patch remove the cause of a fault, or only stop the input that was known?
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/patch/patch_request.h"
#include "model/patch/patch_check.h"

namespace assay {

// Stores the check in the project, with the harnesses that were accepted. Throws Error(BadInput)
// for a patch that does not apply, and for a tree that does not build.
PatchCheck checkPatch(const PatchRequest& request, const Backends& backends, const Job& job);

} // namespace assay
