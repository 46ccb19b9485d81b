#include "ui/plans/drawing/pictures/strokes.h"

#include "ui/theme/looks.h"

#include <QPaintEngine>
#include <QPainter>

namespace assay::ui {
namespace {

QPen roundPen(const QColor& ink, double width)
{
    return {ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

QPolygonF arrowAt(const QPointF& tip, const QPointF& heading, double length)
{
    const QPointF base = tip - heading * length;
    const QPointF across = QPointF(-heading.y(), heading.x()) * length * 0.55;
    return QPolygonF({base + across, tip, base - across});
}

QPointF partWay(const QPointF& from, const QPointF& to)
{
    constexpr double radius = 7;
    const QLineF run(from, to);
    return run.length() > 0 ? run.pointAt(std::min(radius / run.length(), 0.5)) : from;
}

} // namespace

QColor faded(Colour name, double opacity)
{
    QColor ink = colour(name);
    ink.setAlphaF(static_cast<float>(opacity));
    return ink;
}

Colour colourOf(NodeKind kind)
{
    switch (kind) {
    case NodeKind::Slice:
        return Colour::Input;
    case NodeKind::Resource:
        return Colour::Resource;
    case NodeKind::Call:
        return Colour::Call;
    default:
        return Colour::Muted;
    }
}

Colour colourOf(EdgeKind kind)
{
    if (concernsResource(kind))
        return Colour::Resource;
    if (kind == EdgeKind::Feeds)
        return Colour::Input;
    return kind == EdgeKind::Result ? Colour::Call : Colour::Muted;
}

QPen penOf(EdgeKind kind)
{
    QPen pen(colour(colourOf(kind)), kind == EdgeKind::Creates ? 2.2 : 1.3);
    pen.setCapStyle(Qt::FlatCap);
    if (kind == EdgeKind::Lends || kind == EdgeKind::Result)
        pen.setDashPattern(kind == EdgeKind::Lends ? QList{4.0, 2.0} : QList{1.5, 1.5});
    return pen;
}

QPainterPath roundedPath(const QPolygonF& points)
{
    QPainterPath path(points.front());
    for (qsizetype at = 1; at + 1 < points.size(); ++at) {
        path.lineTo(partWay(points[at], points[at - 1]));
        path.quadTo(points[at], partWay(points[at], points[at + 1]));
    }
    path.lineTo(points.back());
    return path;
}

void paintArrowhead(QPainter& painter, const QPointF& tip, const QPointF& heading,
                    const QColor& ink)
{
    painter.setPen(roundPen(ink, 1));
    painter.setBrush(ink);
    painter.drawPolygon(arrowAt(tip, heading, 6));
}

void paintCross(QPainter& painter, const QPointF& centre, const QColor& ink)
{
    constexpr double arm = 4;
    painter.setPen(roundPen(ink, 2));
    painter.drawLine(centre + QPointF(-arm, -arm), centre + QPointF(arm, arm));
    painter.drawLine(centre + QPointF(-arm, arm), centre + QPointF(arm, -arm));
}

void paintDot(QPainter& painter, const QPointF& centre, const QColor& rim, const QColor& fill)
{
    painter.setPen(QPen(rim, 1.3));
    painter.setBrush(fill);
    painter.drawEllipse(centre, 3, 3);
}

void paintEdgeEnd(QPainter& painter, EdgeKind kind, const QPointF& tip, const QPointF& heading,
                  const QColor& ink)
{
    if (kind == EdgeKind::Destroys) {
        paintCross(painter, tip - heading * 6, ink);
    } else if (kind == EdgeKind::Uses) {
        painter.setPen(roundPen(ink, 1.4));
        painter.drawPolyline(arrowAt(tip, heading, 6));
    } else {
        paintArrowhead(painter, tip, heading, ink);
    }
}

void paintStepSign(QPainter& painter, NodeKind kind, const QPointF& centre)
{
    const QColor ink = colour(Colour::Muted);
    const auto at = [&](double x, double y) { return centre + QPointF(x, y); };
    painter.setPen(roundPen(ink, 1.4));
    painter.setBrush(Qt::NoBrush);
    if (kind == NodeKind::Loop) {
        painter.drawArc(QRectF(at(-4.5, -4.5), at(4.5, 4.5)), 40 * 16, 290 * 16);
        painter.drawPolyline(QPolygonF({at(4.6, -5.5), at(4.6, -1.8), at(1, -1.8)}));
    } else if (kind == NodeKind::Choice) {
        painter.drawPolygon(QPolygonF({at(0, -5), at(5, 0), at(0, 5), at(-5, 0)}));
    } else if (kind == NodeKind::Attempt) {
        painter.drawPolygon(QPolygonF(
            {at(0, -5.5), at(4.5, -4), at(4, 1.5), at(0, 5.5), at(-4, 1.5), at(-4.5, -4)}));
    } else if (kind == NodeKind::Exit) {
        painter.drawPolyline(QPolygonF({at(4, -5), at(4, 1), at(-4, 1)}));
        painter.drawPolyline(arrowAt(at(-5, 1), {-1, 0}, 4.5));
    }
}

void paintFoldSign(QPainter& painter, bool folded, const QPointF& centre)
{
    const QPointF heading = folded ? QPointF(1, 0) : QPointF(0, 1);
    const QPointF across = heading.transposed() * 3.5;
    painter.setPen(roundPen(colour(Colour::Muted), 1.4));
    painter.drawPolyline(QPolygonF(
        {centre - heading * 2 - across, centre + heading * 2, centre - heading * 2 + across}));
}

void paintBadge(QPainter& painter, const QRectF& area, Severity severity)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(Colour::Surface));
    painter.drawEllipse(area.adjusted(-1, -1, 1, 1));

    // An icon goes into a vector file as pixels, so it is given plenty.
    const double fineness = painter.paintEngine()->type() == QPaintEngine::Raster ? 1 : 6;
    painter.save();
    painter.translate(area.topLeft());
    painter.scale(1 / fineness, 1 / fineness);
    lookOf(severity).icon().paint(&painter, QRect({}, (area.size() * fineness).toSize()));
    painter.restore();
}

void paintRing(QPainter& painter, const Spot& spot, const QPen& pen)
{
    const double out = spot.place.parameter.empty() ? 2.5 : 0;
    painter.setPen(pen);
    painter.setBrush(faded(Colour::Accent, 0.05));
    painter.drawRoundedRect(spot.area.adjusted(-out, -out, out, out), spot.radius + out,
                            spot.radius + out);
}

} // namespace assay::ui
