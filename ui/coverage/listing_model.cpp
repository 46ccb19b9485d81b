#include "ui/coverage/listing_model.h"

#include "ui/coverage/share_bar.h"
#include "ui/theme/wording.h"

namespace assay::ui {
namespace {

QVariant alignmentOf(const ListingColumn& column)
{
    return (Qt::AlignVCenter | (column.isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

void ListingModel::setListing(Listing listing)
{
    beginResetModel();
    m_listing = std::move(listing);
    endResetModel();
}

int ListingModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_listing.rows);
}

int ListingModel::columnCount(const QModelIndex&) const
{
    return static_cast<int>(m_listing.columns.size());
}

QVariant ListingModel::data(const QModelIndex& index, int role) const
{
    const ListingColumn& column = m_listing.columns.at(static_cast<std::size_t>(index.column()));
    const ListingCell cell = column.cell(static_cast<std::size_t>(index.row()));
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case SortRole:
        return cell.sortKey;
    case BarRole:
        return cell.bar ? QVariant(*cell.bar) : QVariant();
    case Qt::ToolTipRole:
        return plainTooltip(cell.tooltip);
    case Qt::DecorationRole:
        return cell.look ? cell.look->icon() : QVariant();
    case Qt::FontRole:
        return cell.isCode ? monospaceFont() : QVariant();
    case Qt::ForegroundRole:
        return colour(cell.sortKey.isValid() ? Colour::Text : Colour::Muted);
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    default:
        return {};
    }
}

QVariant ListingModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({}))
        return {};
    const ListingColumn& column = m_listing.columns[static_cast<std::size_t>(section)];
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(column);
    if (role == Qt::DisplayRole)
        return column.title;
    return role == Qt::ToolTipRole ? column.meaning : QVariant();
}

void BarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const QVariant fraction = index.data(ListingModel::BarRole);
    const int figure = option.fontMetrics.horizontalAdvance("100%") + spacing::normal;
    const QRect area = option.rect.adjusted(figure, 0, -spacing::normal, 0);
    if (fraction.isValid() && area.width() > 0)
        paintShareBar(*painter, area, fraction.toDouble());
}

} // namespace assay::ui
