// Paints the ranking's cells: bars behind figures, marks after names, and the strip of gates.
#pragma once

#include <QStyledItemDelegate>

class QTableView;

namespace assay::ui {

class RankingModel;

class RankingDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    RankingDelegate(const RankingModel& model, QTableView& table);

    // A compact row has two lines: the rank and the name, and then the strip and the edges.
    void setCompact(bool compact) { m_compact = compact; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    void paintValue(QPainter* painter, const QRect& cell, const QModelIndex& index) const;
    QRect textArea(const QRect& cell, const QModelIndex& index) const;
    QRect stripArea(const QRect& cell, const QModelIndex& index) const; // empty if it has none

    const RankingModel& m_model;
    const QTableView& m_table;
    bool m_compact = false;
};

} // namespace assay::ui
