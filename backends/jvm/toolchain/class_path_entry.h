// Reads the files of a jar or a folder. Nothing in them is run.
#pragma once

#include "model/file/files.h"

#include <functional>
#include <vector>

namespace assay {

// Relative and sorted. These throw Error(BadInput) if the entry is missing or is a damaged jar.
std::vector<std::string> filesInEntry(const Path& entry, std::string_view extension);

// Gives each of those its first `mostBytes`.
void readFilesInEntry(const Path& entry, std::string_view extension, std::size_t mostBytes,
                      const std::function<void(const std::string&, std::string_view)>& take);

// `a.b.C` for `a/b/C.class`.
std::string classNameOfFile(std::string file);

} // namespace assay
