#include "ui/target/words_field.h"

#include "model/file/shell_words.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QDir>
#include <QFileInfo>
#include <QLineEdit>

namespace assay::ui {
namespace {

std::string expanded(const std::string& path)
{
    return absolutePath(path.starts_with("~/") ? toPath(QDir::homePath()) / path.substr(2)
                                               : Path(path));
}

} // namespace

WordsField::WordsField(Holds holds, const QString& placeholder)
    : m_holds(holds),
      m_line(new QLineEdit),
      m_buttons(makeRow({}, 0, 0)),
      m_complaintIcon(new IconLabel),
      m_complaintText(makeParagraph({})),
      m_complaint(widgetOf(makeRow({m_complaintIcon, m_complaintText}, 0, spacing::tight)))
{
    m_line->setPlaceholderText(placeholder);
    m_line->setAcceptDrops(false); // the dialog sorts what is dropped
    m_complaint->hide();
    // Room for two buttons on every row, so that the lines end level.
    constexpr int buttonsWidth = 56;
    m_buttons->setAlignment(Qt::AlignLeft);
    QWidget* buttons = widgetOf(m_buttons);
    buttons->setFixedWidth(buttonsWidth);
    QVBoxLayout* column = makeColumn({m_complaint}, 0, spacing::tight);
    column->insertLayout(0, makeRow({m_line, buttons}, 0, spacing::tight));
    setLayout(column);
    setFocusProxy(m_line);
    connect(m_line, &QLineEdit::textChanged, this, &WordsField::changed);
}

WordsField& WordsField::browseFiles(const QString& purpose, const QString& filter)
{
    m_buttons->addWidget(makeToolButton("file", purpose, [this, purpose, filter] {
        askForFiles(this, purpose, filter, [this](const auto& files) { takeBrowsed(files); });
    }));
    return *this;
}

WordsField& WordsField::browseFolders(const QString& purpose)
{
    m_buttons->addWidget(makeToolButton("folder", purpose, [this, purpose] {
        askForFolder(this, purpose, [this](const Path& folder) { takeBrowsed({folder}); });
    }));
    return *this;
}

void WordsField::takeBrowsed(const std::vector<Path>& paths)
{
    add({paths.begin(), paths.end()});
    Q_EMIT browsed(paths);
}

std::vector<std::string> WordsField::values() const
{
    const std::string text = m_line->text().trimmed().toStdString();
    if (text.empty())
        return {};
    // One pasted path needs no quotes, whatever spaces it has.
    const bool whole = !isList() || (holdsPaths() && text.find(' ') != std::string::npos &&
                                     QFileInfo::exists(toQString(expanded(text))));
    std::vector<std::string> words = whole ? std::vector{text} : splitShellLine(text);
    if (holdsPaths())
        std::ranges::transform(words, words.begin(), expanded);
    return words;
}

std::string WordsField::value() const
{
    const std::vector<std::string> all = values();
    return all.empty() ? std::string() : all.front();
}

void WordsField::add(const std::vector<std::string>& values)
{
    std::vector<std::string> all = isList() ? this->values() : std::vector<std::string>();
    for (const std::string& value : values) {
        if (!value.empty() && std::ranges::count(all, value) == 0)
            all.push_back(value);
    }
    if (all.empty())
        return;
    QStringList shown;
    for (const std::string& value : all) {
        const QString text = holdsPaths() ? shortPath(value) : toQString(value);
        const bool needsQuotes = isList() && shellQuoted(value) != value;
        shown << (needsQuotes ? toQString(shellQuoted(text.toStdString())) : text);
    }
    m_line->setText(shown.join(' '));
}

void WordsField::complain(const Look& look, const QString& text)
{
    m_complaintIcon->setIcon(look.icon());
    m_complaintText->setText(text);
    m_line->setAccessibleDescription(text);
    m_complaint->show();
}

void WordsField::clearComplaint()
{
    m_line->setAccessibleDescription({});
    m_complaint->hide();
}

} // namespace assay::ui
