#include "ui/certificate/source_window.h"

#include "model/file/digest.h"
#include "ui/plans/source/code_editor.h"
#include "ui/session/session.h"
#include "ui/session/source_text.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

namespace assay::ui {
namespace {

constexpr int linesOfContext = 8;

struct LoadedSource {
    QString text;
    QString notice;
};

LoadedSource load(const std::string& file, const std::vector<FileDigest>& certified,
                  const Target& library, const Backends& backends)
{
    try {
        const std::string bytes = sourceBytes(file, library, backends);
        const bool changed = std::ranges::count(certified, file, &FileDigest::path) > 0 &&
                             std::ranges::count(certified, sha256(bytes), &FileDigest::sha256) == 0;
        return {toQString(decodeText(bytes)),
                changed ? SourceWindow::tr("This file has changed since Assay built it, so the "
                                           "line may have moved.")
                        : QString()};
    } catch (const Error& failure) {
        return {.notice = translated(failure.message())};
    }
}

} // namespace

SourceWindow::SourceWindow(Session& session, QWidget* parent)
    : QDialog(parent),
      m_session(session),
      m_notice(new Banner),
      m_editor(new CodeEditor(Syntax::C, tr("The library's source")))
{
    QVBoxLayout* column = makeColumn({m_notice, m_editor}, 0, 0);
    column->setStretchFactor(m_editor, 1);
    setLayout(column);
    resize(820, 520);
}

void SourceWindow::reveal(const SourceLocation& location, const std::vector<FileDigest>& certified,
                          const Target& library)
{
    m_session.background().run(
        this,
        [=, backends = m_session.backends()] {
            return load(location.file, certified, library, backends);
        },
        [this, location, turn = ++m_loads](const LoadedSource& loaded) {
            if (turn != m_loads)
                return;
            setWindowTitle(locationText(location));
            m_notice->say(lookOf(Severity::Warn), loaded.notice);
            m_notice->setVisible(!loaded.notice.isEmpty());
            m_editor->setSyntax(syntaxOf(location.file));
            m_editor->setText(loaded.text);
            show();
            raise();
            m_editor->highlight({{location.line, location.line}});
            m_editor->scrollToTop(std::max(1, location.line - linesOfContext));
        });
}

} // namespace assay::ui
