#include "model/patch/diff.h"

#include <algorithm>

namespace assay {

int ChangedFile::lineBefore(int lineAfter) const
{
    int shift = 0;
    for (const Hunk& hunk : hunks) {
        for (const DiffLine& line : hunk.lines) {
            if (line.after > lineAfter)
                return lineAfter + shift;
            shift += line.change == LineChange::Removed ? 1 : 0;
            shift -= line.change == LineChange::Added ? 1 : 0;
            if (line.after == lineAfter)
                return lineAfter + shift;
        }
    }
    return lineAfter + shift;
}

bool ChangedFile::adds(int lineAfter) const
{
    return std::ranges::any_of(hunks, [&](const Hunk& hunk) {
        return std::ranges::any_of(hunk.lines, [&](const DiffLine& line) {
            return line.change == LineChange::Added && line.after == lineAfter;
        });
    });
}

std::string unifiedText(const Diff& diff)
{
    constexpr std::string_view marks = " -+";
    std::string text;
    for (const ChangedFile& file : diff) {
        text += "--- " + (file.before.empty() ? "/dev/null" : "a/" + file.before) + "\n";
        text += "+++ " + (file.after.empty() ? "/dev/null" : "b/" + file.after) + "\n";
        for (const Hunk& hunk : file.hunks) {
            text += hunk.heading + "\n";
            for (const DiffLine& line : hunk.lines)
                text += marks[static_cast<std::size_t>(line.change)] + line.text + "\n";
        }
    }
    return text;
}

} // namespace assay
