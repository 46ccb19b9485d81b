// Keeps text as text in HTML and SVG.
#pragma once

#include <string>
#include <string_view>

namespace assay {

// Safe between tags, and in a quoted attribute.
std::string escapedForMarkup(std::string_view text);

} // namespace assay
