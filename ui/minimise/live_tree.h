// Paints a minimisation's tree of tests, and follows its end as it grows.
#pragma once

#include "ui/minimise/tree_rows.h"

#include <QAbstractScrollArea>

namespace assay::ui {

class LiveTree : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit LiveTree(const BisectionTree& tree); // which must outlive it

    void refresh(); // after the tree has changed
    const std::vector<TreeRow>& rows() const { return m_rows; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QPointF centreOf(std::size_t row, std::size_t column) const; // column 0 holds a row's source
    void paintLinks(QPainter& painter, std::size_t row) const;
    void paintRow(QPainter& painter, std::size_t row) const;
    const TreeNode* nodeAt(const QPoint& point) const;
    int gutter() const;

    const BisectionTree& m_tree;
    std::vector<TreeRow> m_rows;
};

} // namespace assay::ui
