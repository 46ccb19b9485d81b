#include "ui/plans/ranking/ranking_panel.h"

#include "ui/plans/ranking/ranking_model.h"
#include "ui/plans/ranking/ranking_table.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_field.h"

namespace assay::ui {

RankingPanel::RankingPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_model(new RankingModel(this)),
      m_table(new RankingTable(*m_model)),
      m_filter(new FilterField(tr("Filter plans"))),
      m_tools(makeRow({m_filter}, spacing::tight, 0)),
      m_unranked(new Banner),
      m_count(makeLabel({}, TextStyle::Muted)),
      m_loading(session.background(), this)
{
    m_count->setMargin(spacing::tight);
    m_count->setIndent(spacing::tight);
    setLayout(makeColumn({widgetOf(m_tools), m_unranked, m_table, m_count}, 0, 0));
    setFocusProxy(m_table);
    connect(m_filter, &FilterField::textChanged, m_model, &RankingModel::setFilter);
    connect(m_table, &RankingTable::selectedPlansChanged, this, &RankingPanel::showCount);
    connect(&session, &Session::plansChanged, this, &RankingPanel::reload);
    connect(&session, &Session::targetChanged, this, [this] {
        m_filter->clear();
        showRanking({});
        reload();
    });
}

void RankingPanel::addTool(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    m_tools->addWidget(button);
}

// Ranking is one sort of rows that need no parsing, so each change simply ranks them all again.
void RankingPanel::reload()
{
    if (!m_session.target())
        return;
    const auto project = m_session.project();
    const TargetId target = m_session.target()->id;
    m_loading.ask([project, target] { return rank(project->standings(target)); },
                  [this, folder = m_session.projectFolder(), target](Ranking ranking) {
                      if (m_session.isChosen(folder, target))
                          showRanking(std::move(ranking));
                  });
}

void RankingPanel::showRanking(Ranking ranking)
{
    if (ranking.unranked && ranking.rows.size() > 1) {
        m_unranked->say(lookOf(Severity::Info), tr("UNRANKED: no evidence separates these plans."));
        m_unranked->setToolTip(plainTooltip(translated(*ranking.unranked)));
    } else {
        m_unranked->hide();
    }
    m_model->setRanking(std::move(ranking));
    showCount();
    Q_EMIT loaded();
}

void RankingPanel::showCount()
{
    const auto total = static_cast<int>(m_model->ranking().rows.size());
    QString text = total == 1 ? tr("1 plan") : tr("%L1 plans").arg(total);
    if (m_model->rowCount() < total)
        text = tr("%L1 of %2").arg(m_model->rowCount()).arg(text);
    if (const auto selected = m_table->selectedPlans().size(); selected > 1)
        text = tr("%1, %L2 selected").arg(text).arg(selected);
    m_count->setText(text);
}

} // namespace assay::ui
