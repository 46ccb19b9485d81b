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

// One library's names share their first word, so that is the first thing to go.
QString fitted(QString text, const QFontMetrics& metrics, int width)
{
    if (metrics.horizontalAdvance(text) > width && text.contains('_'))
        text = u'…' + text.section('_', 1);
    return metrics.elidedText(text, Qt::ElideRight, width);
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

QRect RankingDelegate::textArea(const QRect& cell) const
{
    return cell.adjusted(spacing::tight, 0, -spacing::tight, m_compact ? -spacing::icon - 2 : -2);
}

QRect RankingDelegate::stripArea(const QRect& cell, const QModelIndex& index) const
{
    if (!m_compact)
        return columnOf(index) == Column::Gates ? cell.adjusted(spacing::tight, 0, 0, 0) : QRect();
    const int left = m_table.columnViewportPosition(static_cast<int>(Column::Plan));
    return {QPoint(left + spacing::tight, cell.bottom() - spacing::icon - 2),
            QPoint(m_table.viewport()->width() - 1, cell.bottom() - 2)};
}

void RankingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const
{
    const Standing& row = m_model.standingAt(index.row());
    const Column column = columnOf(index);
    if (option.state & QStyle::State_Selected)
        painter->fillRect(option.rect, colour(Colour::Selection));
    if (const QRect strip = stripArea(option.rect, index); strip.intersects(option.rect)) {
        painter->save();
        painter->setClipRect(option.rect);
        paintGateStrip(*painter, strip, row.outcomes);
        painter->restore();
    }
    if (column == Column::Gates)
        return;

    QRect area = textArea(option.rect);
    if (const auto fraction = m_model.barAt(index))
        paintBar(*painter, area, *fraction);
    if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
        icon.paint(painter, QRect(area.topLeft(), QSize(spacing::icon, area.height())));
        area.setLeft(area.left() + spacing::icon + spacing::tight);
    }
    for (const QIcon& mark : column == Column::Plan ? marksOf(row) : std::vector<QIcon>()) {
        area.setRight(area.right() - spacing::icon);
        mark.paint(painter, QRect(area.topRight(), QSize(spacing::icon - 2, area.height())));
    }
    const QString text = fitted(index.data().toString(), option.fontMetrics, area.width());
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
