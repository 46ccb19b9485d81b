// The whole picture in a corner of its canvas, while some of it is out of view. A click or a drag
// on it moves the view.
#pragma once

#include <QPixmap>
#include <QWidget>

namespace assay::ui {

class Canvas;

class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(Canvas& canvas);

    void redraw();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void follow();
    QTransform fromPicture() const;

    Canvas& m_canvas;
    QPixmap m_blocks; // null when it must be painted again
};

} // namespace assay::ui
