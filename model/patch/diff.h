// What a patch changes, line by line.
#pragma once

#include "model/spelling.h"

#include <string>
#include <vector>

namespace assay {

enum class LineChange { Context, Removed, Added };
constexpr auto wordsOf(LineChange)
{
    return words("context", "removed", "added");
}

struct DiffLine {
    LineChange change = LineChange::Context;
    std::string text; // with no mark and no line end
    int before = 0;   // its number, from 1; 0 on the side that lacks it
    int after = 0;

    bool operator==(const DiffLine&) const = default;
};

struct Hunk {
    std::string heading; // `@@ -12,6 +12,8 @@ int parse(void)`
    std::vector<DiffLine> lines;

    bool operator==(const Hunk&) const = default;
};

struct ChangedFile {
    std::string before;      // relative to the root; empty for a file that is added
    std::string after;       // empty for one that is deleted
    std::vector<Hunk> hunks; // none for a plain rename, or a binary file

    const std::string& path() const { return after.empty() ? before : after; }

    // Where a line of the patched file was. An added one counts as the line above it.
    int lineBefore(int lineAfter) const;
    bool adds(int lineAfter) const;

    bool operator==(const ChangedFile&) const = default;
};

using Diff = std::vector<ChangedFile>;

std::string unifiedText(const Diff& diff);

} // namespace assay
