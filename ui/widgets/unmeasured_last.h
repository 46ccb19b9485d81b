// Sorts rows with no value last, whichever way a table is sorted.
#pragma once

#include <QSortFilterProxyModel>

namespace assay::ui {

class UnmeasuredLast : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override
    {
        const bool leftMeasured = left.data(sortRole()).isValid();
        if (leftMeasured != right.data(sortRole()).isValid())
            return leftMeasured == (sortOrder() == Qt::AscendingOrder);
        return QSortFilterProxyModel::lessThan(left, right);
    }
};

} // namespace assay::ui
