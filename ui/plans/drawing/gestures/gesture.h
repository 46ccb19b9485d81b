// What the user is in the middle of doing on a canvas, and how that is shown.
#pragma once

#include "ui/plans/drawing/gestures/connection.h"
#include "ui/plans/drawing/gestures/reordering.h"

#include <variant>

namespace assay::ui {

struct RubberBand {
    QRectF area;
};

using Gesture = std::variant<std::monostate, Connection, Reordering, RubberBand>;

QString hintFor(const Gesture& gesture);
void paintGesture(QPainter& painter, const QRectF& exposed, const Picture& picture,
                  const Gesture& gesture);

} // namespace assay::ui
