// A Listing as an item model, and the delegate that draws its bars.
#pragma once

#include "ui/coverage/listing.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace assay::ui {

class ListingModel : public QAbstractTableModel {
public:
    enum ExtraRole { SortRole = Qt::UserRole, BarRole };

    using QAbstractTableModel::QAbstractTableModel;

    const Listing& listing() const { return m_listing; }
    void setListing(Listing listing);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Listing m_listing;
};

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
};

} // namespace assay::ui
