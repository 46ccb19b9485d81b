#include "ui/minimise/live_tree.h"

#include "ui/minimise/test_marks.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace assay::ui {
namespace {

constexpr int rowHeight = 30;
constexpr int columnWidth = 26;
constexpr int margin = spacing::wide;

QString sizeText(std::size_t bytes)
{
    return LiveTree::tr("%L1 B").arg(bytes);
}

} // namespace

LiveTree::LiveTree(const BisectionTree& tree) : m_tree(tree)
{
    setAccessibleName(tr("Tree of tests"));
    setFrameShape(QFrame::NoFrame);
    verticalScrollBar()->setSingleStep(rowHeight);
}

void LiveTree::refresh()
{
    QScrollBar& bar = *verticalScrollBar();
    const bool followsEnd = bar.value() == bar.maximum();
    const int columns = (viewport()->width() - gutter() - margin) / columnWidth - 1;
    m_rows = rowsOf(m_tree, static_cast<std::size_t>(std::max(1, columns)));
    const int height = static_cast<int>(m_rows.size()) * rowHeight + margin;
    bar.setPageStep(viewport()->height());
    bar.setRange(0, std::max(0, height - viewport()->height()));
    if (followsEnd)
        bar.setValue(bar.maximum());
    viewport()->update();
}

void LiveTree::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

int LiveTree::gutter() const
{
    const std::size_t largest = m_tree.nodes().empty() ? 0 : m_tree.nodes().front().size;
    return margin + fontMetrics().horizontalAdvance(sizeText(largest)) + spacing::normal;
}

QPointF LiveTree::centreOf(std::size_t row, std::size_t column) const
{
    return {gutter() + (static_cast<double>(column) + 0.5) * columnWidth,
            spacing::normal + (static_cast<double>(row) + 0.5) * rowHeight -
                verticalScrollBar()->value()};
}

void LiveTree::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colour(Colour::Surface));
    painter.setRenderHint(QPainter::Antialiasing);
    const int top = verticalScrollBar()->value();
    const auto first = static_cast<std::size_t>(std::max(0, top / rowHeight - 1));
    const std::size_t end = std::min(
        m_rows.size(), static_cast<std::size_t>((top + viewport()->height()) / rowHeight + 2));
    for (std::size_t row = first; row < end; ++row)
        paintLinks(painter, row);
    for (std::size_t row = first; row < end; ++row)
        paintRow(painter, row);
}

// Along the row, and from the test that passed down to the row that it starts.
void LiveTree::paintLinks(QPainter& painter, std::size_t row) const
{
    const std::vector<std::size_t>& tests = m_rows[row].tests;
    for (std::size_t column = 0; column < tests.size(); ++column) {
        const TestState state = m_tree.nodes()[tests[column]].state;
        const QPointF at = centreOf(row, column + 1);
        painter.setPen(QPen(colour(Colour::Line), 1,
                            state == TestState::Discarded ? Qt::DotLine : Qt::SolidLine));
        painter.drawLine(centreOf(row, column), at);
        if (state != TestState::Passed)
            continue;
        const auto next = std::ranges::lower_bound(m_rows, tests[column], {}, &TreeRow::source);
        const QPointF below = centreOf(static_cast<std::size_t>(next - m_rows.begin()), 0);
        const double between = at.y() + rowHeight / 2.0;
        painter.setPen(QPen(colour(Colour::Pass), 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({at, {at.x(), between}, {below.x(), between}, below}));
    }
}

void LiveTree::paintRow(QPainter& painter, std::size_t row) const
{
    const TreeRow& line = m_rows[row];
    for (std::size_t column = 0; column < line.tests.size(); ++column) {
        const TreeNode& node = m_tree.nodes()[line.tests[column]];
        paintTestMark(painter, centreOf(row, column + 1), node.cut.kind, node.state);
    }
    if (line.isContinued)
        return;

    const TreeNode& source = m_tree.nodes()[line.source];
    const QPointF start = centreOf(row, 0);
    if (source.id == 0) {
        paintTestMark(painter, start, CutKind::Remove, source.state);
    } else {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(Colour::Pass));
        painter.drawEllipse(start, 3.5, 3.5);
    }
    painter.setPen(colour(line.source == m_rows.back().source ? Colour::Text : Colour::Muted));
    painter.drawText(QRectF(0, start.y() - rowHeight / 2.0, gutter() - spacing::tight, rowHeight),
                     Qt::AlignRight | Qt::AlignVCenter, sizeText(source.size));
}

const TreeNode* LiveTree::nodeAt(const QPoint& point) const
{
    const int down = point.y() + verticalScrollBar()->value() - spacing::normal;
    const auto row = static_cast<std::size_t>(std::max(0, down) / rowHeight);
    const auto column = static_cast<std::size_t>(std::max(0, point.x() - gutter()) / columnWidth);
    if (row >= m_rows.size() || column > m_rows[row].tests.size())
        return nullptr;
    return &m_tree.nodes()[column == 0 ? m_rows[row].source : m_rows[row].tests[column - 1]];
}

bool LiveTree::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const TreeNode* node = nodeAt(help->pos()))
        QToolTip::showText(help->globalPos(),
                           plainTooltip(tr("%1: %2 (%3)")
                                            .arg(labelOf(node->state), translated(describe(*node)),
                                                 sizeText(node->size))));
    else
        QToolTip::hideText();
    return true;
}

} // namespace assay::ui
