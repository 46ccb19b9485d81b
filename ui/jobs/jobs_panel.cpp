#include "ui/jobs/jobs_panel.h"

#include "ui/jobs/job_row.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/sheet.h"

#include <QScrollBar>

namespace assay::ui {

JobsPanel::JobsPanel(Jobs& jobs)
    : m_jobs(jobs), m_sheet(new Sheet(tr("Jobs"))), m_list(makeColumn({nullptr}, 0, 0))
{
    m_sheet->setContent(m_list);
    addWidget(new EmptyState({}, tr("No jobs yet"),
                             tr("Press Run to build, fuzz and certify the target's plans.")));
    addWidget(m_sheet);
    updateTitle();
    connect(&jobs, &Jobs::started, this, &JobsPanel::addRow);
    connect(&jobs, &Jobs::changed, this,
            [this](JobId id) { m_rows.at(id)->showStatus(m_jobs.status(id)); });
    connect(&jobs, &Jobs::ended, this, &JobsPanel::finish);
}

void JobsPanel::addRow(JobId id)
{
    m_rows[id] = new JobRow(m_jobs, id);
    m_list->insertWidget(0, m_rows[id]);
    m_sheet->verticalScrollBar()->setValue(0);
    setCurrentWidget(m_sheet);
    updateTitle();
}

void JobsPanel::finish(JobId id)
{
    updateTitle();
    if (m_jobs.status(id).error)
        m_sheet->verticalScrollBar()->setValue(m_rows.at(id)->y());
}

void JobsPanel::updateTitle()
{
    const int active = m_jobs.activeCount();
    setWindowTitle(active == 0 ? tr("Jobs") : tr("Jobs (%1)").arg(active));
}

} // namespace assay::ui
