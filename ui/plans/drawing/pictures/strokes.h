// The small shapes that both drawings and their legend are made of.
#pragma once

#include "engine/draw/outline.h"
#include "ui/plans/drawing/pictures/picture.h"

#include <QPainterPath>
#include <QPen>

namespace assay::ui {

QColor faded(Colour name, double opacity);

Colour colourOf(NodeKind kind);
Colour colourOf(EdgeKind kind);
QPen penOf(EdgeKind kind);

// A line through the points, with round corners.
QPainterPath roundedPath(const QPolygonF& points);

// `heading` is a unit vector.
void paintArrowhead(QPainter& painter, const QPointF& tip, const QPointF& heading,
                    const QColor& ink);
void paintCross(QPainter& painter, const QPointF& centre, const QColor& ink);
void paintDot(QPainter& painter, const QPointF& centre, const QColor& rim, const QColor& fill);

// Each kind of edge ends in a shape of its own.
void paintEdgeEnd(QPainter& painter, EdgeKind kind, const QPointF& tip, const QPointF& heading,
                  const QColor& ink);

// The sign of a loop, a choice, an attempt or an exit.
void paintStepSign(QPainter& painter, NodeKind kind, const QPointF& centre);
void paintFoldSign(QPainter& painter, bool folded, const QPointF& centre);

void paintBadge(QPainter& painter, const QRectF& area, Severity severity);
void paintRing(QPainter& painter, const Spot& spot, const QPen& pen);

} // namespace assay::ui
