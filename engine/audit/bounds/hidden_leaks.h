// Audits the harnesses of the projects whose leak detector is off.
#pragma once

#include "engine/audit/bounds/bounds.h"

namespace assay::bounds {

void findHiddenLeaks(std::vector<ProjectBounds>& projects, int jobs, const Backends& backends,
                     const Job& job);

} // namespace assay::bounds
