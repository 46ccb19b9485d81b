#include "ui/patch/diff_pane.h"

#include "model/text/printable.h"
#include "ui/patch/patch_words.h"
#include "ui/theme/wording.h"

namespace assay::ui {
namespace {

constexpr qsizetype mostDiffLines = 5000; // more would stall the window
constexpr int linesAboveChange = 5;

int digitsOfLastLine(const Diff& diff)
{
    int last = 0;
    for (const ChangedFile& file : diff) {
        for (const Hunk& hunk : file.hunks) {
            for (const DiffLine& line : hunk.lines)
                last = std::max({last, line.before, line.after});
        }
    }
    return static_cast<int>(QString::number(last).size());
}

LineNote noteOn(const DiffLine& line, int shownAt, int digits)
{
    constexpr std::array flags{LineFlag::None, LineFlag::Removed, LineFlag::Added};
    const auto numberText = [digits](int number) {
        return (number > 0 ? QString::number(number) : QString()).rightJustified(digits);
    };
    return {shownAt, numberText(line.before) + ' ' + numberText(line.after),
            flags.at(static_cast<std::size_t>(line.change))};
}

QString markedText(const DiffLine& line)
{
    constexpr std::string_view marks = " -+";
    // The editor would take a carriage return for the end of a line.
    return marks.at(static_cast<std::size_t>(line.change)) + toQString(line.text).remove('\r');
}

} // namespace

DiffPane::DiffPane() : CodeEditor(Syntax::Diff, PatchWords::tr("Diff")) {}

void DiffPane::present(const Diff& diff)
{
    const int digits = digitsOfLastLine(diff);
    QStringList lines;
    std::vector<LineNote> notes;
    m_changes.clear();
    for (const ChangedFile& file : diff) {
        lines << "diff " + toQString(printable(file.path()));
        for (const Hunk& hunk : file.hunks) {
            lines << toQString(printable(hunk.heading));
            Change change;
            for (const DiffLine& line : hunk.lines) {
                lines << markedText(line);
                change = {file.before.empty() ? file.after : file.before,
                          std::max(change.before, line.before), std::max(change.after, line.after),
                          static_cast<int>(lines.size())};
                if (change.shownAt > mostDiffLines)
                    continue;
                notes.push_back(noteOn(line, change.shownAt, digits));
                if (line.change != LineChange::Context)
                    m_changes.push_back(change);
            }
        }
    }
    if (const qsizetype rest = lines.size() - mostDiffLines; rest > 0) {
        lines.resize(mostDiffLines);
        lines << PatchWords::tr("Lines that are not shown: %L1").arg(rest);
    }
    setText(lines.join('\n'));
    annotate(notes);
    scrollToTop(m_changes.empty() ? 1 : std::max(1, m_changes.front().shownAt - linesAboveChange));
}

void DiffPane::reveal(const RegionFunction& function)
{
    const auto isInside = [&](const Change& change) {
        return function.location.file.ends_with(change.file) &&
               (function.isAdded ? change.after : change.before) + 1 >= function.location.line;
    };
    const auto first = std::ranges::find_if(m_changes, isInside);
    if (function.role == RegionRole::Touched && first != m_changes.end())
        scrollToTop(std::max(1, first->shownAt - linesAboveChange));
}

} // namespace assay::ui
