// Lays out the items of a long initialiser as clang-format's LLVM style would.
#pragma once

#include <string>
#include <vector>

namespace assay::source {

// Rows of aligned items, each item with a comma. They are not indented.
std::vector<std::string> inColumns(const std::vector<std::string>& items, std::size_t width);

} // namespace assay::source
