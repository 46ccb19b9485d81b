// The projects that were opened last, kept in the user's settings.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay::ui {

std::vector<Path> recentProjects(); // latest first
void rememberProject(const Path& folder);
void forgetProject(const Path& folder);

} // namespace assay::ui
