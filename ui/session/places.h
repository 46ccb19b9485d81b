// Where projects are, and where they go when the user names no folder.
#pragma once

#include "model/file/files.h"

#include <QString>

#include <optional>

namespace assay::ui {

Path dataFolder(); // the user's, for this program

// ~/Assay/NAME, with whatever would not do in a folder's name replaced.
Path defaultProjectFolder(const QString& targetName);

// These two look at the disk.
bool isProject(const Path& folder);
std::optional<Path> projectAround(const Path& file);

} // namespace assay::ui
