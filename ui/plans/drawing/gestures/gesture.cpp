#include "ui/plans/drawing/gestures/gesture.h"

#include "model/match.h"
#include "ui/plans/drawing/pictures/strokes.h"

#include <QPainter>

namespace assay::ui {
namespace {

constexpr double veilOpacity = 0.68;

QPointF sideFacing(const QRectF& area, const QPointF& point)
{
    return {point.x() < area.center().x() ? area.left() : area.right(), area.center().y()};
}

void paintLooseWire(QPainter& painter, const QRectF& source, const QPointF& to)
{
    const QPointF from = sideFacing(source, to);
    const QPointF pull((to.x() - from.x()) / 2, 0);
    QPainterPath wire(from);
    wire.cubicTo(from + pull, to - pull, to);
    const QColor ink = colour(Colour::Accent);
    painter.strokePath(wire, QPen(ink, 2));
    paintDot(painter, from, ink, ink);
    paintDot(painter, to, ink, ink);
}

// All but the source and its possible targets fades.
void paintConnection(QPainter& painter, const QRectF& exposed, const Picture& picture,
                     const Connection& connection)
{
    const Spot* source = picture.spotOf(picture.standIn(connection.from));
    if (!source)
        return;
    std::vector<const Spot*> lit;
    QPainterPath veil;
    veil.addRect(exposed);
    veil.addRect(source->area);
    for (const Place& place : connection.targets) {
        const Spot* spot = picture.spotOf(place);
        if (spot && spot->area.intersects(exposed)) {
            lit.push_back(spot);
            veil.addRoundedRect(spot->area, spot->radius, spot->radius);
        }
    }
    painter.fillPath(veil, faded(Colour::Surface, veilOpacity));
    for (const Spot* spot : lit) {
        const bool aimed = spot->place == connection.aim;
        paintRing(
            painter, *spot,
            QPen(colour(Colour::Pass), aimed ? 2.6 : 1.5, aimed ? Qt::SolidLine : Qt::DashLine));
    }
    if (const Spot* aim = connection.aim ? picture.spotOf(*connection.aim) : nullptr)
        paintLooseWire(painter, source->area, sideFacing(aim->area, source->area.center()));
    else if (connection.looseEnd)
        paintLooseWire(painter, source->area, *connection.looseEnd);
}

void paintReordering(QPainter& painter, const Picture& picture, const Reordering& reordering)
{
    for (const std::string& step : reordering.carried) {
        if (const Spot* spot = picture.spotOf({PlaceKind::Step, step}))
            painter.fillRect(spot->area, faded(Colour::Surface, veilOpacity));
    }
    if (!reordering.gap)
        return;
    const QLineF& line = reordering.gap->line;
    const QColor ink = colour(Colour::Accent);
    painter.setPen(QPen(ink, 2.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(line);
    paintArrowhead(painter, line.p1() + QPointF(2, 0), {1, 0}, ink);
    paintArrowhead(painter, line.p2() - QPointF(2, 0), {-1, 0}, ink);
}

} // namespace

QString hintFor(const Gesture& gesture)
{
    return match(
        gesture, [](const Connection& connection) { return connection.hint(); },
        [](const Reordering& reordering) { return reordering.hint(); },
        [](const auto&) { return QString(); });
}

void paintGesture(QPainter& painter, const QRectF& exposed, const Picture& picture,
                  const Gesture& gesture)
{
    match(
        gesture, [](std::monostate) {},
        [&](const Connection& connection) {
            paintConnection(painter, exposed, picture, connection);
        },
        [&](const Reordering& reordering) { paintReordering(painter, picture, reordering); },
        [&](const RubberBand& band) {
            painter.setPen(QPen(colour(Colour::Accent), 0));
            painter.setBrush(faded(Colour::Accent, 0.1));
            painter.drawRect(band.area);
        });
}

} // namespace assay::ui
