// The comments by which a harness's author accepts a violation:
// `// assay-ignore(S1.LEAK, S2): why`, or `assay-ignore-file` likewise.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct IgnoreComment {
    int line = 0;
    int coveredLine = 0;            // its own if that has code, else the next that has; 0: all
    std::vector<std::string> codes; // or gates; none: every one
    std::string justification;

    bool covers(int violationLine, std::string_view code) const;
};

// Text in a string literal is no comment.
std::vector<IgnoreComment> ignoreCommentsIn(std::string_view source);

} // namespace assay
