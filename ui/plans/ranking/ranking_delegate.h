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

    // A compact row has two lines, and its strip runs below the name and the figure beside it.
    void setCompact(bool compact) { m_compact = compact; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    QRect textArea(const QRect& cell) const;
    QRect stripArea(const QRect& cell, const QModelIndex& index) const; // empty if it has none

    const RankingModel& m_model;
    const QTableView& m_table;
    bool m_compact = false;
};

} // namespace assay::ui
