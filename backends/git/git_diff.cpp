#include "backends/git/git_diff.h"

#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"

namespace assay {
namespace {

// Git quotes an unusual name as C does, and puts a tab after one that has a space.
std::string pathUnder(const Path& folder, std::string_view printed)
{
    std::string path(printed.substr(0, printed.find('\t')));
    if (path.starts_with('"'))
        path = tokensOfSource(path).at(0).text;
    if (path == "/dev/null")
        return {};
    return (Path("/") / path).lexically_relative(folder);
}

class GitDiffReader {
public:
    GitDiffReader(const Path& before, const Path& after) : m_before(before), m_after(after) {}

    Diff read(std::string_view output)
    {
        for (const std::string_view line : linesOf(output)) {
            if (line.starts_with("diff --git "))
                m_diff.emplace_back();
            else if (m_diff.empty())
                continue;
            else if (line.starts_with("@@ -"))
                beginHunk(line);
            else if (m_diff.back().hunks.empty())
                readHeading(line, m_diff.back());
            else
                readChange(line, m_diff.back().hunks.back());
        }
        std::erase_if(m_diff, [](const ChangedFile& file) { return file.path().empty(); });
        return std::move(m_diff);
    }

private:
    void readHeading(std::string_view line, ChangedFile& file) const
    {
        for (const std::string_view mark : words("--- ", "rename from ")) {
            if (line.starts_with(mark))
                file.before = pathUnder(m_before, line.substr(mark.size()));
        }
        for (const std::string_view mark : words("+++ ", "rename to ")) {
            if (line.starts_with(mark))
                file.after = pathUnder(m_after, line.substr(mark.size()));
        }
    }

    void beginHunk(std::string_view line)
    {
        m_diff.back().hunks.push_back({decodeText(std::string(line))});
        m_lineBefore = static_cast<int>(numberAfter(line, "-").value_or(0));
        m_lineAfter = static_cast<int>(numberAfter(line, "+").value_or(0));
    }

    void readChange(std::string_view line, Hunk& hunk)
    {
        if (line.ends_with('\r'))
            line.remove_suffix(1);
        if (line.empty() || line.starts_with('\\'))
            return;
        std::string text = decodeText(std::string(line.substr(1)));
        if (line.starts_with('-'))
            hunk.lines.push_back({LineChange::Removed, std::move(text), m_lineBefore++, 0});
        else if (line.starts_with('+'))
            hunk.lines.push_back({LineChange::Added, std::move(text), 0, m_lineAfter++});
        else
            hunk.lines.push_back(
                {LineChange::Context, std::move(text), m_lineBefore++, m_lineAfter++});
    }

    const Path& m_before;
    const Path& m_after;
    Diff m_diff;
    int m_lineBefore = 0;
    int m_lineAfter = 0;
};

} // namespace

Diff readGitDiff(std::string_view output, const Path& before, const Path& after)
{
    return GitDiffReader(before, after).read(output);
}

} // namespace assay
