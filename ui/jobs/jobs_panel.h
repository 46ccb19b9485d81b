// The Jobs tab of the bottom panel: every job of this window, the latest first.
#pragma once

#include "ui/session/jobs.h"

#include <QStackedWidget>

class QVBoxLayout;

namespace assay::ui {

class JobRow;
class Sheet;

class JobsPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit JobsPanel(Jobs& jobs);

private:
    void addRow(JobId id);
    void finish(JobId id);
    void updateTitle();

    Jobs& m_jobs;
    Sheet* m_sheet;
    QVBoxLayout* m_list;
    std::map<JobId, JobRow*> m_rows;
};

} // namespace assay::ui
