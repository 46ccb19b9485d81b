#include "engine/static_gates/standard_headers.h"

#include "model/spelling.h"

#include <algorithm>

namespace assay {

bool isPublicHeader(const Target& target, const std::string& header)
{
    return std::ranges::any_of(target.publicHeaders, [&](const std::string& each) {
        return each == header || (each.starts_with('/') && each.ends_with(header) &&
                                  each[each.size() - header.size() - 1] == '/');
    });
}

bool isStandardHeader(const std::string& header)
{
    static constexpr auto standard =
        words("assert.h", "complex.h", "ctype.h", "errno.h", "fenv.h", "inttypes.h", "locale.h",
              "math.h", "setjmp.h", "signal.h", "stdarg.h", "stdatomic.h", "stddef.h", "stdint.h",
              "stdio.h", "stdlib.h", "string.h", "threads.h", "time.h", "uchar.h", "wchar.h",
              "wctype.h", "fcntl.h", "strings.h", "unistd.h", "array", "cstdio", "cstdlib",
              "cstring", "deque", "fstream", "functional", "ios", "iostream", "istream", "list",
              "map", "memory", "optional", "ostream", "set", "span", "sstream", "streambuf",
              "string", "string_view", "unordered_map", "unordered_set", "utility", "vector");
    return std::ranges::find(standard, header) != standard.end();
}

} // namespace assay
