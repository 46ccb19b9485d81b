// Names that a format would take for markup, a formula or a command, if it were let.
#pragma once

#include <array>
#include <string_view>

namespace assay::test {

inline constexpr std::array<std::string_view, 16> hostileNames{
    "<script>", "=cmd()",      "a|b",   "$(x)",    "`x`",     "**b** _i_", "[a](b)", "# h",
    "- item",   "1. numbered", "&amp;", "a\\|b\\", "@SUM(1)", "\"a\",b;c", "~~s~~",  "http://a.b"};

} // namespace assay::test
