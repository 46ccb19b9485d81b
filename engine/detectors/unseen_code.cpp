#include "engine/detectors/unseen_code.h"

#include "engine/ordering.h"

#include <algorithm>

namespace assay {
namespace {

using Tally = std::map<SkippedLines, int>; // of one file

bool isAlwaysSkipped(int line, const Tally& tally, int inclusions)
{
    int times = 0;
    for (const auto& [lines, count] : tally)
        times += lines.first <= line && line <= lines.last ? count : 0;
    return times >= inclusions;
}

} // namespace

void UnseenCode::add(const UnseenCode& more)
{
    for (const auto& [file, count] : more.inclusions)
        inclusions[file] += count;
    skipped.insert(skipped.end(), more.skipped.begin(), more.skipped.end());
    unread.insert(unread.end(), more.unread.begin(), more.unread.end());
    for (const ExemptFunction& function : more.exempt) {
        if (std::ranges::count(exempt, function) == 0)
            exempt.push_back(function);
    }
}

std::vector<SkippedLines> UnseenCode::compiledOut() const
{
    std::map<std::string, Tally> byFile;
    for (const SkippedLines& lines : skipped)
        ++byFile[lines.file][lines];

    std::vector<SkippedLines> found;
    for (const auto& [file, tally] : byFile) {
        const int times = inclusions.contains(file) ? inclusions.at(file) : 1;
        int listedTo = 0;
        for (const auto& [lines, count] : tally) {
            if (lines.firstStatement <= listedTo ||
                !isAlwaysSkipped(lines.firstStatement, tally, times))
                continue;
            found.push_back(lines);
            listedTo = lines.last;
        }
    }
    sortStably(found, [](const SkippedLines& lines) { return lines.first - lines.last; });
    return found;
}

} // namespace assay
