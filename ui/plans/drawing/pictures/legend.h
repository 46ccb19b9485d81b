// The key to a drawing's shapes, in one line.
#pragma once

#include <QRectF>

class QPainter;

namespace assay::ui {

enum class DrawingKind { Graph, Lifetimes };

// Entries that do not fit in `area` are left out.
void paintLegend(QPainter& painter, const QRectF& area, DrawingKind kind);

} // namespace assay::ui
