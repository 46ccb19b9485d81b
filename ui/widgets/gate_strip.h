// The outcome of every gate in one row, for a table's cell. Static gates stand apart from the rest.
#pragma once

#include "engine/rank/standing.h"

#include <QRect>
#include <QString>

class QPainter;

namespace assay::ui {

using GateOutcomes = decltype(Standing::outcomes);

QSize gateStripSize();

// The marks shrink if `area` is narrower than gateStripSize().
void paintGateStrip(QPainter& painter, const QRect& area, const GateOutcomes& outcomes);
std::optional<Gate> gateAt(const QRect& area, const QPoint& point);

// The same in words, for a screen reader: "12 passed, 1 failed, 6 not run".
QString gateStripText(const GateOutcomes& outcomes);

} // namespace assay::ui
