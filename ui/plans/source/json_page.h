// The open plan as editable JSON. Text that reads as a plan becomes an edit when typing pauses.
// Text that does not is a draft: it is marked and kept, and the plan stays as it last was.
#pragma once

#include "engine/project/project.h"
#include "model/format/plan_file.h"
#include "ui/plans/document/latest_answer.h"

#include <QTimer>
#include <QWidget>

namespace assay::ui {

class Banner;
class CodeEditor;
class PlanDocument;

class JsonPage : public QWidget {
    Q_OBJECT

public:
    JsonPage(PlanDocument& document, Background& background, QWidget* parent = nullptr);

    void forgetDrafts() { m_drafts.clear(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Reading = std::variant<Plan, FormatError>;

    static Reading read(const QString& text);

    void takeTyping();
    void readInBackground();
    void commitTyping();
    void apply(const Reading& reading);
    void refuse(const Message& why, int line);
    void discardDraft();
    void showOpenedPlan();
    void showPlan();
    void showSelection();

    PlanDocument& m_document;
    Banner* m_banner;
    CodeEditor* m_code;
    LatestAnswer m_reading;
    QTimer m_pause;
    bool m_unread = false;           // the text has been neither applied nor refused yet
    std::optional<Plan> m_typedPlan; // what the text means, while it is laid out by the user
    std::map<std::optional<PlanId>, QString> m_drafts;
};

} // namespace assay::ui
