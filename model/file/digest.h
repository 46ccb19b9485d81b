// SHA-256, which keys all evidence by content.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);

// Of a list, such that moving a byte from one part to the next changes the digest.
std::string sha256OfParts(const std::vector<std::string>& parts);

} // namespace assay
