// The toolbar: which target, where and for how long; Run and Cancel; and the way into the palette.
#pragma once

#include "model/target/target.h"
#include "ui/session/session.h"
#include "ui/window/actions.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QProgressBar;
class QSpinBox;

namespace assay::ui {

class ElidedLabel;

class RunBar : public QWidget {
    Q_OBJECT

public:
    RunBar(Session& session, Actions& actions);

private:
    QHBoxLayout* makeChoices();
    void addButtons(QHBoxLayout& row);
    void listTargets();
    void recallBudget(const TargetRequest& target);
    void showJobs();
    void run();

    Session& m_session;
    Actions& m_actions;
    QComboBox* m_targets;
    QSpinBox* m_budget;
    QProgressBar* m_progress;
    ElidedLabel* m_stage;
    QAction* m_run;
    QAction* m_fuzz;
    QAction* m_cancel;
    QString m_budgetKey;
    std::optional<JobId> m_batch;
};

} // namespace assay::ui
