// Finds the source of a library's class, so that its coverage can be shown.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

class SourceFinder {
public:
    // Unpacks the target's jars of sources into the library's cache.
    SourceFinder(const BuiltLibrary& library, const std::stop_token& stop);

    // For `a/b/C.java`. With no such source it is a path inside the library, where no file is.
    Path find(const Path& file) const;

private:
    std::vector<Path> m_files;
    std::vector<Path> m_roots;
    Path m_library;
};

} // namespace assay
