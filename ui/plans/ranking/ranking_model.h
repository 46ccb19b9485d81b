// A ranking as a table. It sorts and filters a list of row numbers itself, because a proxy model
// would go through a QVariant for each comparison.
#pragma once

#include "engine/project/project.h"
#include "engine/rank/ranking.h"
#include "ui/plans/ranking/columns.h"

#include <QAbstractTableModel>

namespace assay::ui {

class RankingModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const Ranking& ranking() const { return m_ranking; }
    void setRanking(Ranking ranking);
    void setFilter(const QString& text); // each word must be in the name, entry or producer

    const Standing& standingAt(int row) const { return m_ranking.rows[placeAt(row)]; }
    std::optional<int> rowOf(PlanId id) const;

    // How much of its cell a bar fills, from 0 to 1; none if the cell has no bar.
    std::optional<double> barAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    std::size_t placeAt(int row) const { return m_shown.at(static_cast<std::size_t>(row)); }
    std::vector<std::size_t> arranged(const Ranking& ranking) const;
    void rearrange();
    QString rankText(int row) const;
    QVariant iconAt(const QModelIndex& index) const;

    Ranking m_ranking;
    std::vector<std::size_t> m_shown; // places in the ranking
    std::map<Column, double> m_longestBars;
    std::vector<std::string> m_filter;
    Column m_sortColumn = Column::Rank;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace assay::ui
