// A themed pane of code. It is the only class that knows QScintilla. Lines count from 1.
#pragma once

#include <QWidget>

class QsciScintilla;

namespace assay::ui {

enum class Syntax { C, Java, Diff, Json, Yaml };

Syntax syntaxOf(const std::string& source); // C or Java, by its name

struct LineRange {
    int first = 0;
    int last = 0;
};

enum class LineFlag { None, Warning, Failure, Added, Removed };

struct LineNote {
    int line = 0;
    QString text; // a few letters, in the margin
    LineFlag flag = LineFlag::None;
};

class CodeEditor : public QWidget {
    Q_OBJECT

public:
    // Only JSON and YAML can be edited.
    CodeEditor(Syntax syntax, const QString& accessibleName, QWidget* parent = nullptr);

    void setSyntax(Syntax syntax);

    QString text() const;
    void setText(const QString& text); // keeps the scroll position, and emits nothing

    // Tints these lines and no others, and brings the first of them into view.
    void highlight(const std::vector<LineRange>& ranges);
    std::vector<int> highlightedLines() const;
    void scrollToTop(int line);

    // In place of any earlier notes. A flag is a tint, and outside a diff an icon too.
    void annotate(const std::vector<LineNote>& notes);
    LineNote noteAt(int line) const;

    void markError(int line);
    void clearError();
    std::optional<int> errorLine() const;

    QPoint pointOf(int line) const; // in viewport()
    QWidget* viewport() const;

Q_SIGNALS:
    void edited();
    void linePicked(int line); // by the user's mouse or keys

private:
    void chooseLexer();
    void restyle();
    void restyleFlags();
    void fitLineNumbers();

    Syntax m_syntax;
    QsciScintilla* m_editor;
    bool m_settingText = false;
};

} // namespace assay::ui
