// The keyboard on a canvas, which does all that the mouse does there. The keys that move, copy
// and paste steps are the window's actions.
#pragma once

#include "ui/plans/drawing/canvas.h"

class QKeyEvent;

namespace assay::ui {

class KeyGestures : public QObject {
    Q_OBJECT

public:
    explicit KeyGestures(Canvas& canvas); // which owns it

private:
    bool eventFilter(QObject* watched, QEvent* event) override;

    // Each says whether the key was one of its own.
    bool steerGesture(const QKeyEvent& key);
    bool moveView(const QKeyEvent& key);
    bool moveSelection(const QKeyEvent& key);
    bool command(const QKeyEvent& key);

    void selectAllSteps();

    Canvas& m_canvas;
};

} // namespace assay::ui
