// Fills in a request from the build system of the project folder that it names.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/target/target.h"

namespace assay {

// A request that names no folder comes back as it is. Otherwise this runs the project's own
// scripts, so call it only for work that the user has just asked for. They run in a copy under the
// cache of Assay's `project`, and the code that they generate is kept in its `imported` folder.
TargetRequest importProject(const TargetRequest& request, const Path& project,
                            const Backends& backends, const Job& job);

} // namespace assay
