#include "ui/audit/file_pane.h"

#include "engine/audit/audit.h"
#include "ui/session/background.h"
#include "ui/theme/wording.h"

namespace assay::ui {

FilePane::FilePane(Background& background, const QString& accessibleName)
    : CodeEditor(Syntax::C, accessibleName), m_background(background)
{
}

void FilePane::present(const std::string& file, std::vector<LineNote> notes,
                       const std::vector<int>& lines)
{
    m_notes = std::move(notes);
    m_lines.clear();
    for (const int line : lines) {
        if (line > 0)
            m_lines.push_back({line, line});
    }
    if (std::exchange(m_file, file) == file && !file.empty())
        return mark();
    setText({});
    setSyntax(syntaxOf(file));
    const auto show = [this, read = ++m_reads](const QString& text) {
        if (read != m_reads)
            return;
        setText(text);
        mark();
    };
    if (!file.empty())
        m_background.run(
            this, [file] { return toQString(readText(file, largestHarness)); }, show,
            [show](const Error& error) { show("// " + translated(error.message())); });
}

void FilePane::mark()
{
    annotate(m_notes);
    highlight(m_lines);
}

} // namespace assay::ui
