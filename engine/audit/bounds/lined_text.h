// Text whose every character knows the line that it came from, however it was quoted or joined.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::bounds {

struct LinedText {
    std::string text;
    std::vector<int> lines; // one for each character, from 1

    static LinedText ofFile(std::string_view text); // without carriage returns

    void add(char character, int line);
    void add(const LinedText& more);
    LinedText part(std::size_t from, std::size_t count = std::string::npos) const;
    LinedText trimmed() const;
    std::vector<LinedText> split(std::string_view separators) const; // with no empty pieces
};

} // namespace assay::bounds
