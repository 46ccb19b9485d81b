#include "ui/plans/drawing/camera.h"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace assay::ui {
namespace {

constexpr double margin = 14;
constexpr double minimapRoom = 48;
constexpr double leastReadableZoom = 0.7;
constexpr double leastZoom = 0.002;
constexpr double mostZoom = 4;
constexpr double mostFittedZoom = 1.5;
constexpr double keptInSight = 60;

// How far to move a stretch of the view for it to lie inside, its start mattering most.
double shiftInto(double start, double end, double length)
{
    return std::max(margin - start, std::min(0.0, length - margin - end));
}

} // namespace

QTransform Camera::transform() const
{
    return {m_zoom, 0, 0, m_zoom, std::round(m_origin.x()), std::round(m_origin.y())};
}

bool Camera::showsAll() const
{
    return m_bounds.isEmpty() || visible().contains(m_bounds);
}

void Camera::setView(const QSizeF& size)
{
    m_view = size;
    setBounds(m_bounds);
}

void Camera::setBounds(const QRectF& bounds)
{
    const bool slips = bounds.left() < visible().left() || bounds.right() > visible().right();
    const bool resized = bounds == m_bounds;
    m_bounds = bounds;
    if (m_framesWidth && (slips || resized))
        frameWidth();
    settle();
}

void Camera::showStart()
{
    m_framesWidth = true;
    frameWidth();
    m_origin.setY(margin - m_bounds.top() * m_zoom);
}

void Camera::fit()
{
    const double forHeight = (m_view.height() - 2 * margin) / std::max(m_bounds.height(), 1.0);
    m_zoom = std::clamp(std::min(zoomForWidth(0), forHeight), leastZoom, mostFittedZoom);
    m_framesWidth = false;
    centreOn(m_bounds.center());
}

void Camera::zoomTo(double zoom, const QPointF& fixedInView)
{
    const QPointF fixed = toPicture(fixedInView);
    m_zoom = std::clamp(zoom, leastZoom, mostZoom);
    m_origin = fixedInView - fixed * m_zoom;
    m_framesWidth = false;
    settle();
}

void Camera::panBy(const QPointF& pixels)
{
    m_origin += pixels;
    m_framesWidth = m_framesWidth && pixels.x() == 0;
    settle();
}

void Camera::scrollBy(const QPointF& pixels)
{
    const auto allowed = [](double wanted, double start, double end, double length) {
        return std::clamp(wanted, std::min(length - margin - end, 0.0),
                          std::max(margin - start, 0.0));
    };
    const QRectF shown = transform().mapRect(m_bounds);
    panBy({allowed(pixels.x(), shown.left(), shown.right(), m_view.width()),
           allowed(pixels.y(), shown.top(), shown.bottom(), m_view.height())});
}

void Camera::follow(const QWheelEvent& wheel)
{
    constexpr double notchesToDouble = 4 * 120.0;
    if (wheel.modifiers().testFlag(Qt::ControlModifier))
        return zoomTo(m_zoom * std::exp2(wheel.angleDelta().y() / notchesToDouble),
                      wheel.position());
    QPoint pixels = wheel.pixelDelta().isNull() ? wheel.angleDelta() / 2 : wheel.pixelDelta();
    if (wheel.modifiers().testFlag(Qt::ShiftModifier) && pixels.x() == 0)
        pixels = pixels.transposed();
    scrollBy(pixels);
}

void Camera::centreOn(const QPointF& point)
{
    m_origin = QRectF({}, m_view).center() - point * m_zoom;
    settle();
}

void Camera::reveal(const QRectF& area)
{
    if (visible().contains(area))
        return;
    const QRectF shown = transform().mapRect(area);
    m_origin += {shiftInto(shown.left(), shown.right(), m_view.width()),
                 shiftInto(shown.top() - margin, shown.bottom() + margin, m_view.height())};
}

double Camera::zoomForWidth(double reserved) const
{
    return (m_view.width() - reserved - 2 * margin) / std::max(m_bounds.width(), 1.0);
}

void Camera::frameWidth()
{
    const double top = toPicture({0, margin}).y();
    const auto readable = [](double zoom) { return std::clamp(zoom, leastReadableZoom, 1.0); };
    const bool scrolls = m_bounds.height() * readable(zoomForWidth(0)) > m_view.height() - margin;
    const double reserved = scrolls ? minimapRoom : 0;
    m_zoom = readable(zoomForWidth(reserved));
    const double spare = m_view.width() - reserved - m_bounds.width() * m_zoom;
    m_origin = {std::max(spare / 2, margin) - m_bounds.left() * m_zoom, margin - top * m_zoom};
}

void Camera::settle()
{
    const auto keep = [&](double origin, double start, double end, double length) {
        const double sight = std::min(keptInSight, (end - start) * m_zoom);
        return std::min(std::max(origin, sight - end * m_zoom),
                        std::max(length - sight, margin) - start * m_zoom);
    };
    m_origin = {keep(m_origin.x(), m_bounds.left(), m_bounds.right(), m_view.width()),
                keep(m_origin.y(), m_bounds.top(), m_bounds.bottom(), m_view.height())};
}

} // namespace assay::ui
