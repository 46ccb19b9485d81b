// Reads what `git diff --no-index --no-prefix` prints for two folders.
#pragma once

#include "model/file/files.h"
#include "model/patch/diff.h"

namespace assay {

// With paths relative to those folders. A file that has the same name and lines is left out.
Diff readGitDiff(std::string_view output, const Path& before, const Path& after);

} // namespace assay
