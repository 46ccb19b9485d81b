// Lets JSON, which holds only Unicode, carry any bytes: a byte XX that is no part of a UTF-8
// character is stored as the private-use character U+EFXX.
#pragma once

#include <string>
#include <string_view>

namespace assay {

std::string escapeStrayBytes(std::string_view bytes);
std::string restoreStrayBytes(std::string_view utf8);

} // namespace assay
