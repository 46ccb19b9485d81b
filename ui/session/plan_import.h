// Brings a plan file into a project. These wait for the disk, so they run in the background.
#pragma once

#include "engine/project/project.h"

namespace assay::ui {

bool isProject(const Path& folder);

// The project that the file lies in, or else the default one for the plan's target.
Path projectFolderFor(const Path& file, const Plan& plan);

// Adds its target too, unless the project has one of that name.
StoredPlan importPlan(Project& project, const Plan& plan);

} // namespace assay::ui
