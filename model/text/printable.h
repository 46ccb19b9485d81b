// Makes text from users' files safe to show on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace assay {

// Control characters, line ends among them, marks that reorder text, and bytes that are not UTF-8
// each become `\xNN`.
std::string printable(std::string_view text);

// The columns that printable text takes, at one for each character.
std::size_t widthOf(std::string_view text);

} // namespace assay
