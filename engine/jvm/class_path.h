// The files that a class path and a tree of Java sources consist of.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay {

// Each word is split at its colons, and `FOLDER/*` stands for that folder's jars, as for `java`.
// The paths are absolute, and need not exist.
std::vector<std::string> classPathEntries(const std::vector<std::string>& words);

// Whether a jar or class folder has a class or package of this name. It reads no class.
bool holdsJavaName(const Path& entry, const std::string& name);

// Sorted. Those in the tests and build folders of a project are left out.
std::vector<Path> filesOfJavaTree(const Path& folder, std::string_view extension);

struct JavaSourceFile {
    Path root; // where the folders of its package start, or else its own folder
    std::string className;
};
JavaSourceFile readJavaSourceFile(const Path& file);

} // namespace assay
