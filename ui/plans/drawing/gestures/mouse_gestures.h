// The mouse on a canvas: it selects, pans and zooms, drags steps to reorder them and drags wires.
#pragma once

#include "ui/plans/drawing/canvas.h"

#include <QTimer>

class QMouseEvent;
class QWheelEvent;

namespace assay::ui {

class MouseGestures : public QObject {
public:
    explicit MouseGestures(Canvas& canvas); // which owns it

private:
    enum class Drag { None, Undecided, Pan, Gesture };

    bool eventFilter(QObject* watched, QEvent* event) override;

    void press(const QMouseEvent& event);
    const Spot* foldHandleAt(const QPoint& point) const;
    void doubleClick(const QPoint& point);
    void selectPressed();
    void move(const QMouseEvent& event);
    void hover();
    void startDrag();
    void aim();
    void release();
    void wheel(const QWheelEvent& event);
    void zoomAt(const QPointF& point, double factor);
    void scrollAtEdge();

    Canvas& m_canvas;
    Drag m_drag = Drag::None;
    std::optional<Place> m_pressed; // none on the background
    bool m_extends = false;         // Ctrl or Shift was held
    QPoint m_pressPoint;
    QPointF m_pressInPicture;
    QPoint m_point;
    QTimer m_edgeScroll;
};

} // namespace assay::ui
