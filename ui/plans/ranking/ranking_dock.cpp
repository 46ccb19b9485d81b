#include "ui/plans/ranking/ranking_dock.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QMainWindow>

namespace assay::ui {

RankingDock::RankingDock(QWidget* panel, QMainWindow& view)
    : QDockWidget(tr("Ranking"), &view),
      m_panel(panel),
      m_view(view),
      m_cover(widgetOf(makeColumn({}))),
      m_full(new QAction(this))
{
    setObjectName("ranking");
    setWidget(panel);
    m_cover->setParent(&view);
    m_cover->setAutoFillBackground(true);
    m_cover->hide();
    m_full->setCheckable(true);
    connect(m_full, &QAction::toggled, this, &RankingDock::movePanel);
    view.installEventFilter(this);
}

void RankingDock::setFull(bool full)
{
    m_full->setChecked(full);
}

void RankingDock::movePanel(bool full)
{
    if (full)
        m_cover->layout()->addWidget(m_panel);
    else
        setWidget(m_panel);
    // What is covered must not take the focus either.
    m_view.centralWidget()->setEnabled(!full);
    for (QDockWidget* dock : m_view.findChildren<QDockWidget*>())
        dock->setEnabled(!full);
    m_cover->setVisible(full);
    m_cover->raise();
    m_panel->setFocus();
}

bool RankingDock::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        m_cover->setGeometry(m_view.rect());
    return QDockWidget::eventFilter(watched, event);
}

} // namespace assay::ui
