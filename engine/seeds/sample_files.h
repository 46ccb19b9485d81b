// Finds the files in a library's tree that show what its input looks like.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

#include <set>

namespace assay {

// None is a fuzzer's dictionary, and only samples come from a place that speaks of fuzzing.
struct LibraryFiles {
    std::set<Path> samples;
    std::set<Path> testData; // with specifications, and without what tests expect as output
    std::set<Path> testSources;
    std::set<Path> sources;  // all of C and C++
    std::set<Path> grammars; // for a scanner or parser generator
};

// Names a folder above which no tree of a library inside it starts.
inline constexpr const char* treeCeilingVariable = "ASSAY_TREE_CEILING";

// The folder that holds the library's tree; empty for one that is installed among others.
Path libraryRootOf(const Target& target);

LibraryFiles findLibraryFiles(const Target& target);

// Never source code, nor anything that a fuzzer kept because it crashed.
std::vector<Path> findSampleFiles(const Target& target);

} // namespace assay
