// Follows programs' dynamic sections to the shared libraries that they would load.
#pragma once

#include "engine/advice/binary_reader.h"
#include "engine/jobs/job.h"

#include <optional>

namespace assay {

struct LoadedFile {
    std::string name; // as it is asked for: `libz.so.1`
    std::optional<Path> file;
    std::string loadedBy; // empty for one of the programs
    bool isDirect = false;
    DynamicLinks links;
};

// The programs, and then their libraries breadth first, each name once.
std::vector<LoadedFile> filesLoadedBy(const std::vector<Path>& programs, const BinaryReader& reader,
                                      const Job& job);

} // namespace assay
