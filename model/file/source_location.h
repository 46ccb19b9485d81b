// A line of a source file.
#pragma once

#include <string>

namespace assay {

struct SourceLocation {
    std::string file;
    int line = 0; // from 1

    bool operator==(const SourceLocation&) const = default;
};

} // namespace assay
