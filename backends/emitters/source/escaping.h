// Makes any bytes safe to stand in a C literal or comment.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace assay::source {

std::string stringLiteral(std::string_view bytes);
std::string unsignedLiteral(std::uint64_t number);

// On one line, and unable to end the comment, open another or reorder what a reader sees.
std::string commentText(std::string_view text);

} // namespace assay::source
