// The files in a project's `coverage` folder.
#pragma once

#include "engine/coverage/report.h"
#include "model/file/files.h"

namespace assay {

Path reachFile(const Path& project, std::string_view target);
Path coverageFile(const Path& project, std::string_view target);

void saveReach(const Reach& reach, const Path& file);
void saveCoverage(const Coverage& coverage, const Path& file);

// None if there is no such file. Throws Error if it is damaged, or from a newer release.
std::optional<Reach> loadReach(const Path& file);
std::optional<Coverage> loadCoverage(const Path& file);

} // namespace assay
