// What a source's text says, without its comments and layout. It suits C, C++ and Java.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::patch {

// Each line stays at its number, and has no space at either end.
std::vector<std::string> linesOfCode(std::string_view source);

// Whether they differ only in layout.
bool isSameCode(const std::vector<std::string>& lines, const std::vector<std::string>& others);

} // namespace assay::patch
