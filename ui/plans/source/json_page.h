// The open plan as editable JSON. Text that reads as a plan becomes an edit when typing pauses.
// Text that does not is a draft: it is marked and kept, and the plan stays as it last was.
#pragma once

#include "engine/project/project.h"

#include <QTimer>
#include <QWidget>

namespace assay::ui {

class Banner;
class CodeEditor;
class PlanDocument;

class JsonPage : public QWidget {
    Q_OBJECT

public:
    explicit JsonPage(PlanDocument& document, QWidget* parent = nullptr);

    void forgetDrafts() { m_drafts.clear(); }

private:
    void takeTyping();
    void applyText();
    void discardDraft();
    void showOpenedPlan();
    void showPlan();
    void showSelection();

    PlanDocument& m_document;
    Banner* m_banner;
    CodeEditor* m_code;
    QTimer m_pause;
    std::optional<Plan> m_typedPlan; // what the text means, while it is laid out by the user
    std::map<std::optional<PlanId>, QString> m_drafts;
};

} // namespace assay::ui
