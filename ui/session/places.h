// Where projects are, and where they go when the user names no folder.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

#include <QString>

#include <optional>

namespace assay::ui {

Path dataFolder(); // the user's, for this program

// ~/Assay/NAME, with whatever would not do in a folder's name replaced.
Path defaultProjectFolder(const QString& targetName);

// The innermost that holds all of a library's own files.
Path folderAround(const Target& target);

// These look at the disk.
Path checkoutAround(const Path& folder); // the top of its git checkout, or else itself
bool isProject(const Path& folder);
std::optional<Path> projectAround(const Path& file);

} // namespace assay::ui
