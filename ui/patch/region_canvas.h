// Shows the region's picture through a camera, and lets the user choose a function in it.
#pragma once

#include "ui/patch/region_picture.h"
#include "ui/plans/drawing/camera.h"

#include <QWidget>

namespace assay::ui {

class RegionCanvas : public QWidget {
    Q_OBJECT

public:
    RegionCanvas();

    void setPicture(std::optional<RegionPicture> picture);
    const std::optional<RegionPicture>& picture() const { return m_picture; }
    void setSide(PatchSide side);
    void choose(std::size_t node);
    QPoint pointOf(std::size_t node) const;

    void zoomBy(double factor); // about the middle of the view
    void fit();

Q_SIGNALS:
    void chosen(std::size_t node);
    void activated(std::size_t node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::size_t> nodeAt(const QPointF& point) const;
    void frame();

    std::optional<RegionPicture> m_picture;
    Camera m_camera;
    PatchSide m_side = PatchSide::After;
    std::optional<std::size_t> m_chosen;
    QPointF m_dragged;
    bool m_isMoved = false; // by the user, whose view a resize then leaves alone
};

} // namespace assay::ui
