#include "ui/plans/source/code_editor.h"

#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

// QScintilla's headers use the keywords that QT_NO_KEYWORDS takes away.
#define signals Q_SIGNALS
#define slots Q_SLOTS
#include <Qsci/qscicommand.h>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexercpp.h>
#include <Qsci/qscilexerdiff.h>
#include <Qsci/qscilexerjava.h>
#include <Qsci/qscilexerjson.h>
#include <Qsci/qscilexeryaml.h>
#include <Qsci/qsciscintilla.h>
#undef signals
#undef slots

#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace assay::ui {
namespace {

using Editor = QsciScintilla;

enum Margin { NumberMargin, NoteMargin, FlagMargin, SymbolMargin };
enum Marker {
    WarningTint,
    FailureTint,
    AddedTint,
    WarningIcon,
    FailureIcon,
    HighlightTint,
    HighlightBar,
    ErrorTint,
    ErrorArrow
};

std::vector<Marker> markersOf(LineFlag flag)
{
    const std::array<std::vector<Marker>, 5> markers{
        {{}, {WarningTint, WarningIcon}, {FailureTint, FailureIcon}, {AddedTint}, {FailureTint}}};
    return markers.at(static_cast<std::size_t>(flag));
}

std::vector<std::pair<int, Colour>> coloursOf(Syntax syntax)
{
    using C = QsciLexerCPP;
    using Json = QsciLexerJSON;
    if (syntax == Syntax::Json) {
        return {{Json::Property, Colour::TypeName}, {Json::String, Colour::String},
                {Json::Number, Colour::Number},     {Json::Keyword, Colour::Keyword},
                {Json::Error, Colour::Fail},        {Json::UnclosedString, Colour::Fail}};
    }
    if (syntax == Syntax::Diff)
        return {{QsciLexerDiff::Command, Colour::Accent}, {QsciLexerDiff::Position, Colour::Muted}};
    if (syntax == Syntax::Yaml) {
        return {{QsciLexerYAML::Identifier, Colour::TypeName},
                {QsciLexerYAML::Number, Colour::Number},
                {QsciLexerYAML::Comment, Colour::Comment}};
    }
    return {{C::Comment, Colour::Comment},           {C::CommentLine, Colour::Comment},
            {C::CommentDoc, Colour::Comment},        {C::CommentLineDoc, Colour::Comment},
            {C::Keyword, Colour::Keyword},           {C::Number, Colour::Number},
            {C::DoubleQuotedString, Colour::String}, {C::SingleQuotedString, Colour::String},
            {C::PreProcessor, Colour::Preprocessor}};
}

// Scintilla binds many Ctrl keys of its own, which would hide the window's shortcuts.
void releaseShortcuts(Editor& editor)
{
    const QList<int> kept{Qt::Key_A, Qt::Key_C, Qt::Key_V, Qt::Key_X, Qt::Key_Y, Qt::Key_Z};
    for (QsciCommand* command : editor.standardCommands()->commands()) {
        const int key = command->key() & ~Qt::KeyboardModifierMask;
        if (key >= Qt::Key_A && key <= Qt::Key_Z && !kept.contains(key))
            command->setKey(0);
    }
    // Tab then moves the focus on, as it does everywhere else.
    editor.standardCommands()->find(QsciCommand::Tab)->setKey(0);
    editor.standardCommands()->find(QsciCommand::Backtab)->setKey(0);
}

class Pane : public Editor {
protected:
    bool focusNextPrevChild(bool next) override
    {
        return QWidget::focusNextPrevChild(next); // NOLINT(bugprone-parent-virtual-call)
    }
};

QsciLexer* makeLexer(Syntax syntax, QObject* owner)
{
    switch (syntax) {
    case Syntax::C:
        return new QsciLexerCPP(owner);
    case Syntax::Java:
        return new QsciLexerJava(owner);
    case Syntax::Diff:
        return new QsciLexerDiff(owner);
    case Syntax::Json:
        return new QsciLexerJSON(owner);
    case Syntax::Yaml:
        return new QsciLexerYAML(owner);
    }
    Q_UNREACHABLE();
}

} // namespace

Syntax syntaxOf(const std::string& source)
{
    return isJavaFile(source) ? Syntax::Java : Syntax::C;
}

CodeEditor::CodeEditor(Syntax syntax, const QString& accessibleName, QWidget* parent)
    : QWidget(parent), m_syntax(syntax), m_editor(new Pane)
{
    setLayout(makeColumn({m_editor}));
    setFocusProxy(m_editor);
    setAccessibleName(accessibleName);
    m_editor->setAccessibleName(accessibleName);
    m_editor->setFrameShape(QFrame::NoFrame);
    m_editor->setAcceptDrops(false);
    m_editor->setUtf8(true);
    chooseLexer();
    m_editor->setAutoIndent(true);
    m_editor->setTabWidth(4);
    m_editor->setIndentationWidth(2);
    m_editor->setIndentationsUseTabs(false);
    m_editor->setWrapMode(Editor::WrapWord);
    m_editor->setWrapIndentMode(Editor::WrapIndentIndented);
    m_editor->setMarginLineNumbers(NumberMargin, true);
    m_editor->setMarginType(NoteMargin, Editor::TextMarginRightJustified);
    m_editor->setMarginMarkerMask(NoteMargin, 0);
    m_editor->setMarginMarkerMask(FlagMargin, 1 << WarningIcon | 1 << FailureIcon);
    m_editor->markerDefine(Editor::Background, WarningTint);
    m_editor->markerDefine(Editor::Background, FailureTint);
    m_editor->markerDefine(Editor::Background, AddedTint);
    annotate({});
    m_editor->setMarginWidth(SymbolMargin, spacing::normal + 2);
    m_editor->setMarginMarkerMask(SymbolMargin, 1 << HighlightBar | 1 << ErrorArrow);
    m_editor->markerDefine(Editor::Background, HighlightTint);
    m_editor->markerDefine(Editor::LeftRectangle, HighlightBar);
    m_editor->markerDefine(Editor::Background, ErrorTint);
    m_editor->markerDefine(Editor::RightTriangle, ErrorArrow);
    releaseShortcuts(*m_editor);
    onThemeChange(this, [this] { restyle(); });

    connect(m_editor, &Editor::linesChanged, this, &CodeEditor::fitLineNumbers);
    connect(m_editor, &Editor::textChanged, this, [this] {
        if (!m_settingText)
            Q_EMIT edited();
    });
    connect(m_editor, &Editor::cursorPositionChanged, this, [this](int line) {
        if (m_editor->hasFocus() && !m_editor->hasSelectedText())
            Q_EMIT linePicked(line + 1);
    });
}

void CodeEditor::setSyntax(Syntax syntax)
{
    if (std::exchange(m_syntax, syntax) == syntax)
        return;
    chooseLexer();
    restyle();
}

void CodeEditor::chooseLexer()
{
    const std::unique_ptr<QsciLexer> old(m_editor->lexer());
    m_editor->setLexer(makeLexer(m_syntax, m_editor));
    m_editor->setReadOnly(m_syntax != Syntax::Json && m_syntax != Syntax::Yaml);
}

void CodeEditor::restyle()
{
    QFont font = monospaceFont();
    font.setPointSizeF(font.pointSizeF() * 0.92);
    QsciLexer& lexer = *m_editor->lexer();
    lexer.setDefaultPaper(colour(Colour::Surface));
    lexer.setPaper(colour(Colour::Surface));
    lexer.setColor(colour(Colour::Text));
    lexer.setFont(font);
    for (const auto& [style, tint] : coloursOf(m_syntax))
        lexer.setColor(colour(tint), style);
    m_editor->SendScintilla(Editor::SCI_STYLESETBACK, Editor::STYLE_DEFAULT,
                            colour(Colour::Surface));
    m_editor->SendScintilla(Editor::SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");

    m_editor->setMarginsFont(font);
    m_editor->setMarginsBackgroundColor(colour(Colour::Surface));
    m_editor->setMarginsForegroundColor(colour(Colour::Muted));
    m_editor->setCaretForegroundColor(colour(Colour::Text));
    m_editor->setSelectionBackgroundColor(colour(Colour::Selection));
    m_editor->resetSelectionForegroundColor();
    m_editor->setMarkerBackgroundColor(wash(Colour::Accent), HighlightTint);
    m_editor->setMarkerBackgroundColor(colour(Colour::Accent), HighlightBar);
    m_editor->setMarkerBackgroundColor(wash(Colour::Fail), ErrorTint);
    m_editor->setMarkerBackgroundColor(colour(Colour::Fail), ErrorArrow);
    m_editor->setMarkerForegroundColor(colour(Colour::Fail), ErrorArrow);
    restyleFlags();
    fitLineNumbers();
}

void CodeEditor::restyleFlags()
{
    const auto pictureOf = [](const Look& look) {
        constexpr int size = 12;
        return look.icon().pixmap(QSize(size, size), 1.0).toImage();
    };
    m_editor->markerDefine(pictureOf(lookOf(Severity::Warn)), WarningIcon);
    m_editor->markerDefine(pictureOf(lookOf(Outcome::Fail)), FailureIcon);
    m_editor->setMarkerBackgroundColor(wash(Colour::Warning), WarningTint);
    m_editor->setMarkerBackgroundColor(wash(Colour::Fail), FailureTint);
    m_editor->setMarkerBackgroundColor(wash(Colour::Pass), AddedTint);
}

void CodeEditor::fitLineNumbers()
{
    if (m_syntax == Syntax::Diff) // its notes are the numbers
        return m_editor->setMarginWidth(NumberMargin, 0);
    m_editor->setMarginWidth(NumberMargin, QString::number(std::max(m_editor->lines(), 10) * 10));
}

QString CodeEditor::text() const
{
    return m_editor->text();
}

void CodeEditor::setText(const QString& text)
{
    if (text == m_editor->text())
        return;
    const QScopedValueRollback setting(m_settingText, true);
    const int top = m_editor->firstVisibleLine();
    m_editor->setText(text);
    m_editor->setFirstVisibleLine(top);
}

void CodeEditor::highlight(const std::vector<LineRange>& ranges)
{
    for (const int marker : {HighlightTint, HighlightBar}) {
        m_editor->markerDeleteAll(marker);
        for (const LineRange& range : ranges) {
            for (int line = range.first; line <= range.last; ++line)
                m_editor->markerAdd(line - 1, marker);
        }
    }
    if (ranges.empty() || m_editor->hasFocus()) // never scroll under the user's caret
        return;
    m_editor->SendScintilla(Editor::SCI_SETVISIBLEPOLICY, Editor::VISIBLE_SLOP, 3);
    m_editor->ensureLineVisible(ranges.front().last - 1);
    m_editor->ensureLineVisible(ranges.front().first - 1);
}

std::vector<int> CodeEditor::highlightedLines() const
{
    std::vector<int> lines;
    for (int line = -1; (line = m_editor->markerFindNext(line + 1, 1 << HighlightBar)) >= 0;)
        lines.push_back(line + 1);
    return lines;
}

void CodeEditor::scrollToTop(int line)
{
    m_editor->SendScintilla(Editor::SCI_SETVISIBLEPOLICY,
                            Editor::VISIBLE_SLOP | Editor::VISIBLE_STRICT, 0L);
    m_editor->ensureLineVisible(line - 1); // which wraps the lines above it, to count them
    m_editor->setFirstVisibleLine(
        static_cast<int>(m_editor->SendScintilla(Editor::SCI_VISIBLEFROMDOCLINE, line - 1)));
}

void CodeEditor::annotate(const std::vector<LineNote>& notes)
{
    m_editor->clearMarginText();
    for (const int marker : {WarningTint, FailureTint, AddedTint, WarningIcon, FailureIcon})
        m_editor->markerDeleteAll(marker);
    qsizetype longest = 0;
    for (const LineNote& note : notes) {
        if (note.line < 1 || note.line > m_editor->lines())
            continue;
        longest = std::max(longest, note.text.size());
        m_editor->setMarginText(note.line - 1, note.text, Editor::STYLE_LINENUMBER);
        for (const Marker marker : markersOf(note.flag))
            m_editor->markerAdd(note.line - 1, marker);
    }
    m_editor->setMarginWidth(FlagMargin,
                             notes.empty() || m_syntax == Syntax::Diff ? 0 : spacing::icon);
    if (notes.empty())
        m_editor->setMarginWidth(NoteMargin, 0);
    else
        m_editor->setMarginWidth(NoteMargin, QString(longest + 1, '0'));
}

LineNote CodeEditor::noteAt(int line) const
{
    const auto index = static_cast<unsigned long>(line - 1);
    QByteArray text(m_editor->SendScintilla(Editor::SCI_MARGINGETTEXT, index), '\0');
    m_editor->SendScintilla(Editor::SCI_MARGINGETTEXT, index, static_cast<void*>(text.data()));
    LineNote note{line, QString::fromUtf8(text)};
    const unsigned markers = m_editor->markersAtLine(line - 1);
    // A failure has a removal's tint too, so it is tried later.
    for (const LineFlag flag :
         {LineFlag::Added, LineFlag::Removed, LineFlag::Warning, LineFlag::Failure}) {
        if ((markers & 1U << markersOf(flag).back()) != 0)
            note.flag = flag;
    }
    return note;
}

void CodeEditor::markError(int line)
{
    clearError();
    const int index = std::clamp(line, 1, m_editor->lines()) - 1;
    m_editor->markerAdd(index, ErrorTint);
    m_editor->markerAdd(index, ErrorArrow);
}

void CodeEditor::clearError()
{
    m_editor->markerDeleteAll(ErrorTint);
    m_editor->markerDeleteAll(ErrorArrow);
}

std::optional<int> CodeEditor::errorLine() const
{
    // Added first: clang 19 at -O2 turns `index < 0 ? nullopt : index + 1` into code that carries
    // the sum into the optional's flag.
    const int line = m_editor->markerFindNext(0, 1 << ErrorArrow) + 1;
    return line == 0 ? std::nullopt : std::optional(line);
}

QPoint CodeEditor::pointOf(int line) const
{
    const long position = m_editor->positionFromLineIndex(line - 1, 0);
    const auto ask = [&](unsigned message) {
        return static_cast<int>(m_editor->SendScintilla(message, 0UL, position));
    };
    return QPoint(ask(Editor::SCI_POINTXFROMPOSITION), ask(Editor::SCI_POINTYFROMPOSITION)) +
           QPoint(spacing::tight, spacing::tight);
}

QWidget* CodeEditor::viewport() const
{
    return m_editor->viewport();
}

} // namespace assay::ui
