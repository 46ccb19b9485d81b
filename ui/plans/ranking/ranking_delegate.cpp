#include "ui/plans/ranking/ranking_delegate.h"

#include "ui/plans/ranking/ranking_model.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/gate_strip.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTableView>
#include <QToolTip>

namespace assay::ui {
namespace {

Column columnOf(const QModelIndex& index)
{
    return static_cast<Column>(index.column());
}

std::vector<QIcon> marksOf(const Standing& row)
{
    std::vector<QIcon> marks;
    if (row.stale)
        marks.push_back(staleLook().icon());
    if (row.shipped)
        marks.push_back(themedIcon("export", Colour::Pass));
    if (row.faults > 0)
        marks.push_back(themedIcon("bug", Colour::Fail));
    return marks;
}

void paintBar(QPainter& painter, const QRect& area, double fraction)
{
    constexpr int thickness = 2;
    const QRect track(area.left(), area.bottom() - thickness + 1, area.width(), thickness);
    painter.fillRect(track, colour(Colour::Border));
    painter.fillRect(QRect(track.topLeft(), QSize(qRound(track.width() * fraction), thickness)),
                     colour(Colour::Accent));
}

Colour inkOf(const Standing& row, Column column)
{
    if (column == Column::Rank)
        return row.blocks > 0 ? Colour::Fail : Colour::Muted;
    const auto& figure = specOf(column).figure;
    return figure && !figure(row) ? Colour::Muted : Colour::Text;
}

} // namespace

RankingDelegate::RankingDelegate(const RankingModel& model, QTableView& table)
    : QStyledItemDelegate(&table), m_model(model), m_table(table)
{
}

QRect RankingDelegate::textArea(const QRect& cell, const QModelIndex& index) const
{
    QRect area = cell.adjusted(spacing::tight, 0, -spacing::tight, -2);
    if (!m_compact)
        return area;
    const QRect strip = stripArea(cell, index);
    if (columnOf(index) == Column::Edges)
        return {QPoint(std::max(area.left(), strip.right()), strip.top()), area.bottomRight()};
    area.setBottom(strip.top());
    if (columnOf(index) == Column::Plan)
        area.setRight(m_table.viewport()->width() - spacing::tight);
    return area;
}

QRect RankingDelegate::stripArea(const QRect& cell, const QModelIndex& index) const
{
    if (!m_compact)
        return columnOf(index) == Column::Gates ? cell.adjusted(spacing::tight, 0, 0, 0) : QRect();
    const int forEdges = m_table.fontMetrics().horizontalAdvance("00,000") + spacing::tight;
    const int room = m_table.viewport()->width() - forEdges - spacing::tight;
    return {spacing::tight, cell.bottom() - spacing::icon - 2,
            std::min(gateStripSize().width(), room), spacing::icon + 1};
}

void RankingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const
{
    painter->save();
    painter->setClipRect(option.rect); // each cell paints its share of what runs across it
    if (option.state & QStyle::State_Selected)
        painter->fillRect(option.rect, colour(Colour::Selection));
    if (const QRect strip = stripArea(option.rect, index); strip.intersects(option.rect))
        paintGateStrip(*painter, strip, m_model.standingAt(index.row()).outcomes);
    if (columnOf(index) != Column::Gates)
        paintValue(painter, option.rect, index);
    if (m_compact && columnOf(index) == Column::Edges) {
        const QModelIndex name = index.siblingAtColumn(static_cast<int>(Column::Plan));
        paintValue(painter, m_table.visualRect(name), name);
    }
    painter->restore();
}

void RankingDelegate::paintValue(QPainter* painter, const QRect& cell,
                                 const QModelIndex& index) const
{
    const Standing& row = m_model.standingAt(index.row());
    const Column column = columnOf(index);
    QRect area = textArea(cell, index);
    if (const auto fraction = m_model.barAt(index))
        paintBar(*painter, area, *fraction);
    if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
        icon.paint(painter, QRect(area.topLeft(), QSize(spacing::icon, area.height())));
        area.setLeft(area.left() + spacing::icon + spacing::tight);
    }
    for (const QIcon& mark : column == Column::Plan ? marksOf(row) : std::vector<QIcon>()) {
        area.setRight(area.right() - spacing::icon);
        mark.paint(painter,
                   QRect(area.topRight() + QPoint(2, 0), QSize(spacing::icon - 2, area.height())));
    }
    const QString text =
        m_table.fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, area.width());
    painter->setPen(colour(inkOf(row, column)));
    painter->drawText(area, index.data(Qt::TextAlignmentRole).toInt(), text);
}

bool RankingDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                                const QStyleOptionViewItem& option, const QModelIndex& index)
{
    const auto gate =
        index.isValid() ? gateAt(stripArea(option.rect, index), event->pos()) : std::nullopt;
    if (!gate)
        return QStyledItemDelegate::helpEvent(event, view, option, index);
    QToolTip::showText(event->globalPos(),
                       gateTooltip(*gate, m_model.standingAt(index.row()).outcome(*gate)), view);
    return true;
}

} // namespace assay::ui
