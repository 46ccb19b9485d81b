// What the JVM's Toolchain builds. A Program's file is a launcher, and beside it is a description
// from which its classes can be run in other ways.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

struct LibraryClassPath {
    std::vector<Path> underTest; // jars and class folders: instrumented, and counted
    std::vector<Path> dependencies;

    std::vector<Path> whole() const;
};

// BuiltLibrary::archive is the class folder that its .java sources became, if it has any.
LibraryClassPath classPathOf(const BuiltLibrary& library);

// A folder for what is made from this content of the library.
Path cacheOf(const BuiltLibrary& library);

struct JvmProgram {
    std::string harnessClass; // its binary name
    Path classes;             // the harness's and the driver's, unless those came compiled
    LibraryClassPath library;
    Path libraryCache;

    std::vector<Path> classPath() const;
};

void writeJvmProgram(const JvmProgram& program, const Path& launcher);

// Throws Error(BadInput) if Assay did not build that file.
JvmProgram readJvmProgram(const Path& launcher);

} // namespace assay
