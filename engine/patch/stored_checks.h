// A project's patch checks. Each has a folder of its own, `patches/ID`. These calls wait for the
// disk, so the UI thread never makes them.
#pragma once

#include "model/file/files.h"
#include "model/patch/patch_check.h"

namespace assay {

// Of those that were finished, the newest first. It reads no file.
std::vector<std::int64_t> patchChecksIn(const Path& project);

// Throws Error if there is no such check, or its file is damaged or from a newer release.
PatchCheck loadPatchCheck(const Path& project, std::int64_t id);

Path patchCheckFolder(const Path& project, std::int64_t id);

// Makes an empty folder that no other program has, and gives its id.
std::int64_t reservePatchCheck(const Path& project);

void savePatchCheck(PatchCheck check, const Path& project);

} // namespace assay
