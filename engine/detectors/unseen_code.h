// What a library's sources keep from the compiler, or from its sanitizers.
#pragma once

#include "model/file/source_location.h"

#include <map>
#include <vector>

namespace assay {

// Lines that the preprocessor skipped, in one inclusion of their file.
struct SkippedLines {
    std::string file;
    int first = 0; // the directive's line
    int last = 0;
    int firstStatement = 0; // 0: they hold only directives and declarations
    std::string directive;  // `#ifdef WITH_ZLIB`
    std::string function;   // that they stand in, if any

    auto operator<=>(const SkippedLines&) const = default;
};

// A function with an attribute such as no_sanitize.
struct ExemptFunction {
    std::string name;
    std::string file;
    int line = 0;
    std::string sanitizer; // a word of -fsanitize=, or `all`

    auto operator<=>(const ExemptFunction&) const = default;
};

// Nothing in the system's headers counts as skipped or exempt.
struct UnseenCode {
    std::map<std::string, int> inclusions; // how often each file was read
    std::vector<SkippedLines> skipped;
    std::vector<ExemptFunction> exempt;
    std::vector<std::string> unread; // sources that the parser could not read

    void add(const UnseenCode& more);

    // The skipped lines that have statements and that no other inclusion compiled, each once and
    // the longest first.
    std::vector<SkippedLines> compiledOut() const;
};

} // namespace assay
