// A first draft of a target from the files and folders that the user dropped or named. It is only
// shown in the dialog, for the user to correct. These look at the disk.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

namespace assay::ui {

// A folder, a header, a source or a compile_commands.json.
bool isPartOfLibrary(const Path& path);

TargetRequest guessTarget(const std::vector<Path>& paths);

} // namespace assay::ui
