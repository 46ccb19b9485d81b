// The C of the planted library. planted_library.h says what is wrong with it.
#pragma once

#include <string_view>

namespace assay::test::planted {

extern const std::string_view header;
extern const std::string_view source;
extern const std::string_view harness;
extern const std::string_view program; // a main for the harness: one file, or standard input

} // namespace assay::test::planted
