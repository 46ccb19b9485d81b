// The text of measured sources, by line and column.
#pragma once

#include "engine/coverage/coverage_meter.h"

#include <set>

namespace assay {

class SourceText {
public:
    // As much of it as the file has. The file is read once.
    std::string_view between(const std::string& file, TextPoint start, TextPoint end);

private:
    struct File {
        std::string bytes;
        std::vector<std::size_t> lineStarts;
    };

    std::map<std::string, File> m_files;
};

// The identifiers that a parenthesis follows.
std::set<std::string> namesCalledIn(std::string_view code);

// `ns::T::get<int>(char) const` gives `get`.
std::string shortNameOf(std::string_view demangled);

// On one line, and cut short if it is long.
std::string excerptOf(std::string_view code);

} // namespace assay
