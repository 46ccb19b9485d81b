// A project folder whose records are in one SQLite database.
#pragma once

#include "engine/backends.h"

namespace assay {

// Throws Error if the folder holds no project that this release can use, and leaves it untouched.
std::shared_ptr<Project> openSqliteProject(const Path& folder, OpenMode mode);

} // namespace assay
