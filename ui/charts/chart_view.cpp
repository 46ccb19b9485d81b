#include "ui/charts/chart_view.h"

#include "ui/charts/chart_painter.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QMouseEvent>
#include <QPainter>

#include <ranges>

namespace assay::ui {
namespace {

QRectF areaOf(const Box& box)
{
    return {box.left, box.top, box.width, box.height};
}

// Beside the pointer, on whichever side has room.
void paintReadout(QPainter& painter, const QRectF& room, QPointF pointer, const QString& words)
{
    constexpr double widest = 360;
    constexpr double pad = spacing::normal;
    painter.setFont(scaledFont(1));
    const QRectF most(0, 0, std::min(widest, room.width() - 3 * pad), room.height());
    QRectF box = QFontMetricsF(painter.font())
                     .boundingRect(most, Qt::TextWordWrap, words)
                     .adjusted(0, 0, 2 * pad + 1, 2 * pad);
    const double right = pointer.x() + spacing::wide;
    const double left =
        right + box.width() < room.right() ? right : pointer.x() - spacing::wide - box.width();
    const double top = std::min(pointer.y() + spacing::normal, room.bottom() - box.height() - 1);
    box.moveTo(std::floor(std::max(0.0, left)) + 0.5, std::floor(std::max(0.0, top)) + 0.5);
    painter.setPen(colour(Colour::Line));
    painter.setBrush(colour(Colour::Raised));
    painter.drawRoundedRect(box, spacing::radius, spacing::radius);
    painter.setPen(colour(Colour::Text));
    painter.drawText(box.adjusted(pad, pad, -pad, -pad), Qt::TextWordWrap, words);
}

} // namespace

ChartView::ChartView()
{
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
}

void ChartView::setChart(chart::Chart chart)
{
    m_chart = std::move(chart);
    m_drawing.reset();
    setAccessibleName(translated(m_chart.title));
    updateGeometry();
    update();
}

const chart::Drawing& ChartView::drawing()
{
    if (!m_drawing)
        m_drawing = chart::layOut(m_chart, {double(width()), double(height())}, chartLettering());
    return *m_drawing;
}

int ChartView::heightForWidth(int width) const
{
    return static_cast<int>(std::ceil(chart::heightFor(m_chart, width, chartLettering())));
}

const chart::HoverTarget* ChartView::pointedAt()
{
    for (const chart::HoverTarget& target : drawing().targets | std::views::reverse) {
        if (m_pointer && areaOf(target.box).contains(*m_pointer))
            return &target;
    }
    return nullptr;
}

void ChartView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintDrawing(painter, drawing(), isDarkTheme());
    if (const chart::HoverTarget* target = pointedAt()) {
        QColor shade = colour(Colour::Text);
        shade.setAlphaF(0.08F);
        painter.fillRect(areaOf(target->box), shade);
        paintReadout(painter, rect(), *m_pointer, toQString(target->words));
    }
    if (hasFocus()) {
        painter.setPen(colour(Colour::Accent));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void ChartView::resizeEvent(QResizeEvent*)
{
    m_drawing.reset();
}

void ChartView::pointAt(std::optional<QPointF> point)
{
    m_pointer = point;
    const chart::HoverTarget* target = point ? pointedAt() : nullptr;
    setCursor(target && target->finding ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setAccessibleDescription(target ? toQString(target->words) : QString());
    update();
}

void ChartView::pick()
{
    const chart::HoverTarget* target = pointedAt();
    if (target && target->finding)
        Q_EMIT findingPicked(*target->finding);
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    pointAt(event->position());
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    pointAt(event->position());
    if (event->button() == Qt::LeftButton)
        pick();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const std::vector<chart::HoverTarget>& targets = drawing().targets;
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        return pick();
    if (step == 0 || targets.empty())
        return QWidget::keyPressEvent(event);
    m_stepped = std::clamp<std::ptrdiff_t>(m_stepped + step, 0, std::ssize(targets) - 1);
    pointAt(areaOf(targets[m_stepped].box).center());
}

void ChartView::leaveEvent(QEvent*)
{
    pointAt({});
}

void ChartView::focusOutEvent(QFocusEvent*)
{
    pointAt({});
}

} // namespace assay::ui
