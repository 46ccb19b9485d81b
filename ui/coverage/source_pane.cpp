#include "ui/coverage/source_pane.h"

#include "model/file/digest.h"
#include "ui/plans/source/code_editor.h"
#include "ui/session/session.h"
#include "ui/session/source_text.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

namespace assay::ui {
namespace {

constexpr int linesOfContext = 4;

QString shortCount(std::uint64_t count)
{
    constexpr std::uint64_t step = 1000;
    constexpr std::array suffixes{"", "k", "M", "G", "T", "P", "E"};
    std::size_t power = 0;
    for (; count >= 10 * step; count /= step)
        ++power;
    return QString::number(count) + suffixes.at(power) + u'×';
}

std::vector<LineNote> notesOf(const FileCoverage& file)
{
    std::vector<LineNote> notes;
    notes.reserve(file.lines.size());
    for (const LineCoverage& line : file.lines) {
        const LineFlag ifExecuted = line.isPartial ? LineFlag::Warning : LineFlag::None;
        notes.push_back(
            {line.line, shortCount(line.count), line.count == 0 ? LineFlag::Failure : ifExecuted});
    }
    return notes;
}

QWidget* makeLegend()
{
    return widgetOf(makeRow({new IconLabel(lookOf(Outcome::Fail).icon()),
                             makeLabel(SourcePane::tr("never ran"), TextStyle::Muted),
                             new IconLabel(lookOf(Severity::Warn).icon()),
                             makeLabel(SourcePane::tr("went one way"), TextStyle::Muted)}));
}

} // namespace

struct SourcePane::Loaded {
    QString text;
    std::vector<LineNote> notes;
    QString notice;
};

SourcePane::SourcePane(Session& session)
    : m_session(session),
      m_title(new ElidedLabel(Colour::Text)),
      m_legend(makeLegend()),
      m_notice(new Banner),
      m_editor(new CodeEditor(Syntax::C, tr("Source with coverage")))
{
    QHBoxLayout* top = makeRow({m_title, m_legend}, spacing::normal);
    top->setStretchFactor(m_title, 1);
    QVBoxLayout* column = makeColumn({widgetOf(top), m_notice, m_editor}, 0, 0);
    column->setStretchFactor(m_editor, 1);
    setLayout(column);
}

void SourcePane::setResults(std::shared_ptr<const SavedReach> saved)
{
    m_saved = std::move(saved);
    m_wanted = {};
    ++m_loads;
    present({});
}

void SourcePane::reveal(const SourceLocation& location)
{
    if (std::exchange(m_wanted, location).file == location.file)
        return goToLine();
    const StoredTarget* stored = m_session.target();
    const auto read = [file = location.file, saved = m_saved, backends = m_session.backends(),
                       library = stored ? stored->target : Target()] {
        try {
            return load(file, sourceBytes(file, library, backends), *saved);
        } catch (const Error& failure) {
            return Loaded{.notice = translated(failure.message())};
        }
    };
    m_session.background().run(this, read, [this, turn = ++m_loads](const Loaded& loaded) {
        if (turn == m_loads)
            present(loaded);
    });
}

SourcePane::Loaded SourcePane::load(const std::string& file, const std::string& bytes,
                                    const SavedReach& saved)
{
    Loaded loaded{toQString(decodeText(bytes))};
    if (!saved.coverage)
        return loaded;
    const Coverage& coverage = *saved.coverage;
    const auto counted = std::ranges::find_if(coverage.files, [&](const FileCoverage& each) {
        return each.path == absolutePath(file) ||
               (isJavaFile(file) && each.path.ends_with('/' + file));
    });
    if (counted == coverage.files.end())
        return loaded;
    // Bytecode is counted, and the source of a jar is none of the files that were measured.
    if (isJavaFile(file) ||
        std::ranges::count(coverage.provenance.inputs, sha256(bytes), &FileDigest::sha256) > 0)
        loaded.notes = notesOf(*counted);
    else
        loaded.notice = tr("The counts are for an earlier version of this file, and are hidden.");
    return loaded;
}

void SourcePane::present(const Loaded& loaded)
{
    m_editor->setSyntax(syntaxOf(m_wanted.file));
    m_editor->setText(loaded.text);
    m_editor->annotate(loaded.notes);
    m_legend->setVisible(!loaded.notes.empty());
    m_notice->hide();
    if (!loaded.notice.isEmpty())
        m_notice->say(lookOf(Severity::Warn), loaded.notice);
    goToLine();
}

void SourcePane::goToLine()
{
    m_title->setLine(m_wanted.file.empty() ? QString() : locationText(m_wanted));
    if (m_wanted.file.empty())
        return m_editor->highlight({});
    m_editor->highlight({{m_wanted.line, m_wanted.line}});
    m_editor->scrollToTop(std::max(1, m_wanted.line - linesOfContext));
}

} // namespace assay::ui
