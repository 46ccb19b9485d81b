#include "ui/plans/ranking/ranking_delegate.h"

#include "ui/plans/ranking/ranking_model.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/gate_strip.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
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
    constexpr int thickness = 3;
    const QRect track(area.left(), area.bottom() - thickness, area.width(), thickness);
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

RankingDelegate::RankingDelegate(const RankingModel& model, QObject* parent)
    : QStyledItemDelegate(parent), m_model(model)
{
}

QRect RankingDelegate::textArea(const QRect& cell) const
{
    return cell.adjusted(spacing::tight, 0, -spacing::tight, m_compact ? -spacing::icon : 0);
}

QRect RankingDelegate::stripArea(const QRect& cell, const QModelIndex& index) const
{
    if (columnOf(index) != (m_compact ? Column::Plan : Column::Gates))
        return {};
    QRect area = cell.adjusted(spacing::tight, 0, 0, 0);
    if (m_compact)
        area.setTop(textArea(cell).bottom() - spacing::tight);
    return area;
}

void RankingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const
{
    const Standing& row = m_model.standingAt(index.row());
    const Column column = columnOf(index);
    if (option.state & QStyle::State_Selected)
        painter->fillRect(option.rect, colour(Colour::Selection));
    if (const QRect strip = stripArea(option.rect, index); !strip.isEmpty())
        paintGateStrip(*painter, strip, row.outcomes);
    if (column == Column::Gates)
        return;
    if (const auto fraction = m_model.barAt(index)) {
        const int lift = m_compact ? spacing::normal : 0;
        paintBar(*painter, option.rect.adjusted(spacing::tight, 0, -spacing::tight, -lift),
                 *fraction);
    }

    QRect area = textArea(option.rect);
    if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
        icon.paint(painter, QRect(area.topLeft(), QSize(spacing::icon, area.height())));
        area.setLeft(area.left() + spacing::icon + spacing::tight);
    }
    for (const QIcon& mark : column == Column::Plan ? marksOf(row) : std::vector<QIcon>()) {
        area.setRight(area.right() - spacing::icon);
        mark.paint(painter, QRect(area.topRight(), QSize(spacing::icon - 2, area.height())));
    }
    // Names of one library's plans begin alike, so it is their start that can be spared.
    const QString text =
        option.fontMetrics.elidedText(index.data().toString(), Qt::ElideLeft, area.width());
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
