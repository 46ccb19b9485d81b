#include "ui/window/bottom_panel.h"

#include "ui/jobs/jobs_panel.h"
#include "ui/jobs/log_panel.h"
#include "ui/widgets/controls.h"
#include "ui/window/menus.h"
#include "ui/window/view.h"

#include <QTabBar>

namespace assay::ui {

BottomPanel::BottomPanel(Session& session, Actions& actions)
    : m_actions(actions),
      m_toggle(actions.add({"view.panel", tr("&Bottom Panel"), Menu::View, ViewSection::Panels,
                            QKeySequence("Ctrl+J")},
                           this, [this] { setOpen(isHidden()); })),
      m_jobs(new JobsPanel(session.jobs()))
{
    setAccessibleName(tr("Bottom panel"));
    tabBar()->setAccessibleName(tr("Panels"));
    setUsesScrollButtons(false);
    m_toggle->setCheckable(true);
    setCornerWidget(widgetOf(
        makeRow({makeToolButton("close", tr("Hide the panel"), [this] { setOpen(false); })}, 2)));
    insertPanel(0, m_jobs);
    insertPanel(1, new LogPanel(session));

    Jobs& jobs = session.jobs();
    connect(&jobs, &Jobs::started, this, [this] { setCurrentWidget(m_jobs); });
    connect(&jobs, &Jobs::ended, this, [this, &jobs](JobId id) {
        if (!jobs.status(id).error)
            return;
        raisePanel(m_jobs);
        Q_EMIT roomWanted();
    });
}

void BottomPanel::addPanelsOf(View* view)
{
    for (QWidget* panel : view->panels())
        insertPanel(indexOf(m_jobs), panel);
    setCurrentIndex(0);
    connect(view, &View::panelRequested, this, &BottomPanel::raisePanel);
}

void BottomPanel::insertPanel(int index, QWidget* panel)
{
    const QString name = panel->windowTitle();
    insertTab(index, panel, name);
    connect(panel, &QWidget::windowTitleChanged, this,
            [this, panel](const QString& title) { setTabText(indexOf(panel), title); });
    m_actions.add({"panel." + name.toLower(), tr("Show %1").arg(name)}, this,
                  [this, panel] { raisePanel(panel); });
}

void BottomPanel::setOpen(bool open)
{
    setHidden(!open);
    m_toggle->setChecked(open);
}

void BottomPanel::raisePanel(QWidget* panel)
{
    setOpen(true);
    setCurrentWidget(panel);
    if (panel->property("wantsRoom").toBool())
        Q_EMIT roomWanted();
}

} // namespace assay::ui
