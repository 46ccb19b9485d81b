#include "ui/patch/region_canvas.h"

#include "ui/theme/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace assay::ui {

RegionCanvas::RegionCanvas()
{
    setAccessibleName(tr("Region graph"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void RegionCanvas::setPicture(std::optional<RegionPicture> picture)
{
    m_picture = std::move(picture);
    m_chosen.reset();
    m_isMoved = false;
    setAccessibleDescription(tr("Arrow keys move between functions, and Return opens one."));
    frame();
}

// All of it if it can then be read, and else a part that has the first touched function.
void RegionCanvas::frame()
{
    constexpr double leastReadable = 0.7;
    m_camera.setView(size());
    if (m_picture && !m_isMoved) {
        m_camera.setBounds(m_picture->bounds());
        m_camera.fit();
        m_camera.zoomTo(std::clamp(m_camera.zoom(), leastReadable, 1.0), QRectF(rect()).center());
        m_camera.reveal(m_picture->areaOf(0));
    }
    update();
}

void RegionCanvas::setSide(PatchSide side)
{
    m_side = side;
    update();
}

void RegionCanvas::choose(std::size_t node)
{
    if (!m_picture)
        return;
    m_chosen = node;
    m_camera.reveal(m_picture->areaOf(node));
    setAccessibleDescription(m_picture->describe(node));
    update();
    Q_EMIT chosen(node);
}

QPoint RegionCanvas::pointOf(std::size_t node) const
{
    return m_camera.transform().map(m_picture.value().areaOf(node).center()).toPoint();
}

void RegionCanvas::zoomBy(double factor)
{
    m_isMoved = true;
    m_camera.zoomTo(m_camera.zoom() * factor, rect().center());
    update();
}

void RegionCanvas::fit()
{
    m_isMoved = true;
    m_camera.fit();
    update();
}

std::optional<std::size_t> RegionCanvas::nodeAt(const QPointF& point) const
{
    return m_picture ? m_picture->nodeAt(m_camera.toPicture(point)) : std::nullopt;
}

bool RegionCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       node ? plainTooltip(m_picture->describe(*node)) : QString(), this);
    return true;
}

void RegionCanvas::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(colour(Colour::Accent));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
    if (!m_picture)
        return;
    painter.setTransform(m_camera.transform());
    m_picture->paint(painter, m_camera.visible(), m_side, m_chosen);
}

void RegionCanvas::resizeEvent(QResizeEvent*)
{
    frame();
}

void RegionCanvas::mousePressEvent(QMouseEvent* event)
{
    m_dragged = event->position();
    if (const auto node = nodeAt(m_dragged))
        return choose(*node);
    m_chosen.reset();
    update();
}

void RegionCanvas::mouseMoveEvent(QMouseEvent* event)
{
    m_isMoved = true;
    m_camera.panBy(event->position() - m_dragged);
    m_dragged = event->position();
    update();
}

void RegionCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto node = nodeAt(event->position()))
        Q_EMIT activated(*node);
}

void RegionCanvas::wheelEvent(QWheelEvent* event)
{
    m_isMoved = true;
    m_camera.follow(*event);
    update();
}

void RegionCanvas::keyPressEvent(QKeyEvent* event)
{
    const std::map<int, QPoint> headings{{Qt::Key_Left, {-1, 0}},
                                         {Qt::Key_Right, {1, 0}},
                                         {Qt::Key_Up, {0, -1}},
                                         {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (headings.contains(key) && m_picture)
        choose(m_chosen ? m_picture->neighbourOf(*m_chosen, headings.at(key)) : 0);
    else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_chosen)
        Q_EMIT activated(*m_chosen);
    else if (key == Qt::Key_Plus || key == Qt::Key_Minus)
        zoomBy(key == Qt::Key_Plus ? Camera::zoomStep : 1 / Camera::zoomStep);
    else if (key == Qt::Key_F)
        fit();
    else
        QWidget::keyPressEvent(event);
}

} // namespace assay::ui
