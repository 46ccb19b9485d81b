#include "ui/plans/ranking/ranking_table.h"

#include "ui/plans/ranking/ranking_delegate.h"
#include "ui/plans/ranking/ranking_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/gate_strip.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace assay::ui {
namespace {

constexpr int widestCompact = 560;

int digitsFor(Column column, bool compact, std::size_t plans)
{
    constexpr int compactEdges = 7;
    if (column == Column::Rank)
        return std::max(specOf(column).width, static_cast<int>(std::to_string(plans).size()) + 2);
    return compact && column == Column::Edges ? compactEdges : specOf(column).width;
}

} // namespace

RankingTable::RankingTable(RankingModel& model, QWidget* parent)
    : QTableView(parent), m_model(model), m_delegate(new RankingDelegate(model, *this))
{
    setModel(&model);
    setItemDelegate(m_delegate);
    styleAsTable(this, tr("Plans"));
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    horizontalHeader()->setMinimumSectionSize(spacing::wide);
    horizontalHeader()->setSortIndicator(static_cast<int>(Column::Rank), Qt::AscendingOrder);
    setSortingEnabled(true);
    // The default order needs no arrow, and its narrow column has no room for one.
    horizontalHeader()->setSortIndicatorShown(false);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this](int section) {
        horizontalHeader()->setSortIndicatorShown(static_cast<Column>(section) != Column::Rank);
    });
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionResizeMode(static_cast<int>(Column::Plan), QHeaderView::Stretch);

    connect(&model, &RankingModel::modelReset, this, &RankingTable::fitColumns);
    connect(&model, &RankingModel::modelReset, this, &RankingTable::restoreSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RankingTable::takeSelection);
}

std::vector<PlanId> RankingTable::selectedPlans() const
{
    std::vector<PlanId> plans;
    for (int row = 0; row < m_model.rowCount() && plans.size() < m_selected.size(); ++row) {
        if (const PlanId id = m_model.standingAt(row).id; m_selected.contains(id))
            plans.push_back(id);
    }
    return plans;
}

void RankingTable::follow(std::optional<PlanId> plan)
{
    m_current = plan;
    if (!plan)
        m_selected.clear();
    else if (!m_selected.contains(*plan))
        m_selected = {*plan};
    restoreSelection();
    scrollTo(currentIndex());
}

void RankingTable::takeSelection()
{
    if (m_restoring)
        return;
    m_selected.clear();
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            m_selected.insert(m_model.standingAt(row).id);
    }
    Q_EMIT selectedPlansChanged();
    if (m_selected.size() == 1)
        Q_EMIT planPicked(*(m_current = *m_selected.begin()));
}

void RankingTable::restoreSelection()
{
    const QScopedValueRollback restoring(m_restoring, true);
    const auto isSelected = [this](int row) {
        return row < m_model.rowCount() && m_selected.contains(m_model.standingAt(row).id);
    };
    QItemSelection selection;
    for (int row = 0; row < m_model.rowCount(); ++row) {
        const int first = row;
        while (isSelected(row))
            ++row;
        if (row > first)
            selection.select(m_model.index(first, 0), m_model.index(row - 1, columnTotal - 1));
    }
    if (const auto row = m_current ? m_model.rowOf(*m_current) : std::nullopt) {
        setAutoScroll(false); // a row that moves must not drag the user's view along
        selectionModel()->setCurrentIndex(m_model.index(*row, static_cast<int>(Column::Plan)),
                                          QItemSelectionModel::NoUpdate);
        setAutoScroll(true);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    Q_EMIT selectedPlansChanged();
}

void RankingTable::resizeEvent(QResizeEvent* event)
{
    fitColumns();
    QTableView::resizeEvent(event);
}

// As many columns as there is room for, from the left. The name takes what is over.
void RankingTable::fitColumns()
{
    const bool compact = width() <= widestCompact;
    m_delegate->setCompact(compact);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + spacing::normal +
                                            (compact ? spacing::icon + 2 : spacing::tight));
    int room = width() - verticalScrollBar()->sizeHint().width();
    for (int section = 0; section < columnTotal; ++section) {
        const auto column = static_cast<Column>(section);
        const int digits = digitsFor(column, compact, m_model.ranking().rows.size());
        const int wanted = column == Column::Gates ? gateStripSize().width() + spacing::normal
                                                   : digits * fontMetrics().horizontalAdvance('0');
        room -= wanted;
        const bool shown =
            column <= Column::Plan || (compact ? column == Column::Edges : room >= 0);
        setColumnHidden(section, !shown);
        if (column != Column::Plan)
            setColumnWidth(section, wanted);
    }
}

} // namespace assay::ui
