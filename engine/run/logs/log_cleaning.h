// Takes off what terminals and CI systems add to a program's output.
#pragma once

#include <string>
#include <string_view>

namespace assay::logs {

// With no colour codes, carriage returns or line prefixes, and indented as a sanitizer would.
std::string cleanedLog(std::string_view log);

} // namespace assay::logs
