// Finds a library's sources and include folders in a tree that has no compilation database.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay {

struct SourceFolder {
    std::vector<std::string> sources;
    std::vector<std::string> includeDirs;
};

SourceFolder readSourceFolder(const Path& folder);

bool isSourceFile(const Path& file);
bool isHeaderFile(const Path& file);

// Whether a path, relative to the top of a tree, is one of its tests, examples, fuzzers or tools.
bool isBesideTheLibrary(const Path& relative);

} // namespace assay
