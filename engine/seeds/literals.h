// A tokeniser for C and C++ that keeps only the string and character literals.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

// Their bytes, with escapes resolved, in source order. Comments, and the names in #include and like
// directives, give none.
std::vector<std::string> literalsIn(std::string_view source);

} // namespace assay
