// Breaks long lines where clang-format's LLVM style would, by weighing the same penalties.
#pragma once

#include <string>
#include <string_view>

namespace assay::source {

inline constexpr std::size_t lineWidth = 80;
inline constexpr std::size_t continuationIndent = 4;

// `code` has one space around each binary operator, and `ending` follows it: `;` or ` {`. The
// result is indented, and has no final newline.
std::string wrapped(std::string_view code, std::string_view ending, std::size_t indent);

} // namespace assay::source
