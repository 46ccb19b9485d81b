// Where projects go when the user names no folder.
#pragma once

#include "model/file/files.h"

#include <QString>

namespace assay::ui {

Path dataFolder(); // the user's, for this program

// ~/Assay/NAME, with whatever would not do in a folder's name replaced.
Path defaultProjectFolder(const QString& targetName);

} // namespace assay::ui
