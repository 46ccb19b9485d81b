// Reads what a program or shared library asks of the dynamic loader, and never runs it.
#pragma once

#include "model/file/files.h"

#include <set>
#include <stop_token>
#include <vector>

namespace assay {

struct DynamicLinks {
    std::string machine; // equal for files that can be loaded together
    std::vector<std::string> needed;
    std::vector<std::string> searchPath; // as written, with any $ORIGIN
    std::set<std::string> imports;
    std::set<std::string> exports; // functions; those of C++ by qualified name
};

class BinaryReader {
public:
    virtual ~BinaryReader() = default;

    // Throws Error(BadInput) if it is no such file, and CannotRun if a tool is missing.
    virtual DynamicLinks read(const Path& file, const std::stop_token& stop) const = 0;

    // Where the loader looks for a library, after the folders that a file names itself.
    virtual std::vector<Path> systemFolders() const = 0;
};

bool isElfFile(const Path& file);

} // namespace assay
