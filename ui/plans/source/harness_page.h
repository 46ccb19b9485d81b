// The source that the open plan becomes. Its lines and the plan's parts share one selection.
#pragma once

#include <QStackedWidget>

namespace assay::ui {

class CodeEditor;
class EmptyState;
class PlanDocument;

class HarnessPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit HarnessPage(PlanDocument& document, QWidget* parent = nullptr);

private:
    void showSource();
    void showSelection();
    void selectLine(int line);

    PlanDocument& m_document;
    CodeEditor* m_code;
    EmptyState* m_refusal;
    bool m_justOpened = false;
};

} // namespace assay::ui
