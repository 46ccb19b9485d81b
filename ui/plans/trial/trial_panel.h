// Tries an input on the open plan. The cut into slices follows every edit; the calls come from a
// real run, as a job, and are dropped when the plan that made them changes.
#pragma once

#include "engine/explain/explanation.h"
#include "model/file/files.h"
#include "ui/session/jobs.h"

#include <QStackedWidget>

class QLabel;

namespace assay::ui {

class HexView;
class IconLabel;
class PlanDocument;
class Session;
class TraceList;
struct Look;

class TrialPanel : public QStackedWidget {
    Q_OBJECT

public:
    TrialPanel(Session& session, PlanDocument& document, QWidget* parent = nullptr);

    void tryFile(const Path& file);
    void askForFile();

Q_SIGNALS:
    void hasNews();

private:
    QWidget* makeResultPage();
    void showCut();
    void run(const Path& planFile);
    void finish(JobId job);
    void emphasiseSelection();
    void say(const Look& look, const QString& status);

    Session& m_session;
    PlanDocument& m_document;
    Path m_file;
    std::shared_ptr<const std::string> m_input;
    InputCut m_cut;
    std::optional<JobId> m_job;
    std::shared_ptr<Explanation> m_result; // the job's, until it has ended
    IconLabel* m_statusIcon;
    QLabel* m_status;
    HexView* m_bytes;
    TraceList* m_trace;
};

} // namespace assay::ui
