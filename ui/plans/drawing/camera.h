// Which part of a picture a view shows, and how large. It never loses sight of the picture.
#pragma once

#include <QRectF>
#include <QTransform>

class QWheelEvent;

namespace assay::ui {

class Camera {
public:
    static constexpr double zoomStep = 1.25;

    double zoom() const { return m_zoom; }
    QTransform transform() const;
    QPointF toPicture(const QPointF& point) const { return (point - m_origin) / m_zoom; }
    QRectF visible() const { return {toPicture({}), m_view / m_zoom}; }
    bool showsAll() const;

    // Until the user zooms or pans sideways, both keep the picture's width in view.
    void setView(const QSizeF& size);
    void setBounds(const QRectF& bounds);

    void showStart(); // the top of the picture, at a size that can be read
    void fit();
    void zoomTo(double zoom, const QPointF& fixedInView);
    void panBy(const QPointF& pixels);
    void scrollBy(const QPointF& pixels);  // and no further than the picture's edges
    void follow(const QWheelEvent& wheel); // scrolls, or with Ctrl zooms
    void centreOn(const QPointF& point);
    void reveal(const QRectF& area);

private:
    double zoomForWidth(double reserved) const;
    void frameWidth();
    void settle();

    QSizeF m_view;
    QRectF m_bounds;
    double m_zoom = 1;
    QPointF m_origin; // of the picture, in the view
    bool m_framesWidth = true;
};

} // namespace assay::ui
