// Tells which project each file of a tree belongs to.
#pragma once

#include "engine/jobs/job.h"
#include "model/file/files.h"

#include <map>
#include <set>

namespace assay::bounds {

// By each project's folder. Links to folders are not followed. Throws Error(BadInput) for a path
// that is not there.
std::map<Path, std::set<Path>> filesByProject(const std::vector<Path>& paths, const Job& job);

} // namespace assay::bounds
