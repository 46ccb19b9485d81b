// A themed pane of C or JSON. It is the only class that knows QScintilla. Lines count from 1.
#pragma once

#include <QWidget>

class QsciScintilla;

namespace assay::ui {

enum class Syntax { C, Json };

struct LineRange {
    int first = 0;
    int last = 0;
};

class CodeEditor : public QWidget {
    Q_OBJECT

public:
    // C is read-only, and JSON can be edited.
    CodeEditor(Syntax syntax, const QString& accessibleName, QWidget* parent = nullptr);

    QString text() const;
    void setText(const QString& text); // keeps the scroll position, and emits nothing

    // Tints these lines and no others, and brings the first of them into view.
    void highlight(const std::vector<LineRange>& ranges);
    std::vector<int> highlightedLines() const;
    void scrollToTop(int line);

    void markError(int line);
    void clearError();
    std::optional<int> errorLine() const;

    QPoint pointOf(int line) const; // in viewport()
    QWidget* viewport() const;

Q_SIGNALS:
    void edited();
    void linePicked(int line); // by the user's mouse or keys

private:
    void restyle();
    void fitLineNumbers();

    Syntax m_syntax;
    QsciScintilla* m_editor;
    bool m_settingText = false;
};

} // namespace assay::ui
