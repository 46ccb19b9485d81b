// Base64, as PEM files and DSSE envelopes use it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

std::string toBase64(std::string_view bytes);

// Takes the standard or the URL-safe alphabet, padded or not, and skips white space.
std::optional<std::string> fromBase64(std::string_view text);

} // namespace assay
