// How a minimisation tells a window what is happening, within one program or between two: as lines
// of text, after a first line that gives the version.
#pragma once

#include "engine/minimise/bisection_tree.h"

#include <optional>

namespace assay {

enum class RunEnd { Done, Caution, Failure };
constexpr auto wordsOf(RunEnd)
{
    return words("done", "caution", "failure");
}

// Each gives one line.
std::string feedOpening(std::string_view title);
std::string feedOf(const TreeNode& node);
std::string feedOfWarning(std::string_view words);
std::string feedOfEnd(RunEnd end, std::string_view words);

// What is known so far of a run.
struct LiveRun {
    std::string title;
    BisectionTree tree;
    std::string lastWords; // the latest warning, or how it ended
    std::optional<RunEnd> end;
};

class FeedReader {
public:
    // The bytes may stop anywhere. A line that it does not know is passed over.
    void read(std::string_view bytes);

    const LiveRun& run() const { return m_run; }

private:
    void readLine(const std::string& line);

    LiveRun m_run;
    std::string m_unfinished;
};

} // namespace assay
