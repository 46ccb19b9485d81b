// Sizes and paints the ladder's headings and cards.
#pragma once

#include <QStyledItemDelegate>

class QListView;

namespace assay::ui {

class FindingBook;

class LadderPainter : public QStyledItemDelegate {
public:
    LadderPainter(const FindingBook& book, QListView* list);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    const FindingBook& m_book;
    QListView* m_list;
};

} // namespace assay::ui
