#include "ui/plans/drawing/pictures/picture.h"

#include "ui/plans/drawing/pictures/strokes.h"
#include "ui/theme/looks.h"

#include <QPainter>

#include <ranges>

namespace assay::ui {
namespace {

constexpr double blocksBelowScale = 0.2;
constexpr double badgeSize = 16;
constexpr double overhang = 16; // of rings and badges, past their spot

void paintMark(QPainter& painter, const Spot& spot, Severity severity)
{
    if (severity != Severity::Info) {
        painter.setPen(QPen(colour(lookOf(severity).colour), 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(spot.area, spot.radius, spot.radius);
    }
    QRectF badge(0, 0, badgeSize, badgeSize);
    const bool isPort = !spot.place.parameter.empty();
    badge.moveCenter(spot.grip.topRight() + (isPort ? QPointF(5, -3) : QPointF(-2, 1)));
    paintBadge(painter, badge, severity);
}

void paintEmphasis(QPainter& painter, const Spot& spot, const Emphasis& emphasis)
{
    if (emphasis.found.contains(spot.place)) {
        painter.setPen(QPen(colour(Colour::Warning), 1.2, Qt::DotLine));
        QColor highlighter = colour(Colour::Warning, /*dark=*/true); // the bright one
        highlighter.setAlphaF(0.22F);
        painter.setBrush(highlighter);
        painter.drawRoundedRect(spot.grip, spot.radius, spot.radius);
    }
    if (spot.place == Place{})
        return;
    if (emphasis.selected.contains(spot.place))
        paintRing(painter, spot, QPen(colour(Colour::Accent), 2));
    else if (emphasis.hovered == spot.place)
        paintRing(painter, spot, QPen(faded(Colour::Accent, 0.35), 2));
}

} // namespace

const Spot* Picture::spotOf(const Place& place) const
{
    const auto found = m_spotIndices.find(place);
    return found == m_spotIndices.end() ? nullptr : &m_spots[found->second];
}

const Spot* Picture::spotAt(const QPointF& point) const
{
    constexpr double reach = 5; // a port's dot and a badge stand over the edge
    for (const Spot& spot : m_spots | std::views::reverse) {
        if (spot.area.adjusted(-reach, 0, reach, 0).contains(point))
            return &spot;
    }
    return nullptr;
}

const Gap* Picture::gapNear(const QPointF& point) const
{
    const auto nearest = std::ranges::min_element(
        m_gaps, {}, [&](const Gap& gap) { return std::abs(gap.line.y1() - point.y()); });
    return nearest == m_gaps.end() ? nullptr : &*nearest;
}

Place Picture::standIn(const Place& place) const
{
    if (spotOf(place))
        return place;
    const Place whole{place.kind, place.id};
    if (const auto fold = m_hidden.find(whole); fold != m_hidden.end())
        return fold->second;
    return spotOf(whole) ? whole : Place{};
}

Marks Picture::standIns(const Marks& marks) const
{
    Marks shown;
    for (const auto& [place, violations] : marks) {
        std::vector<Violation>& list = shown[standIn(place)];
        list.insert(list.end(), violations.begin(), violations.end());
        std::ranges::sort(list, std::greater(), &Violation::severity);
    }
    return shown;
}

void Picture::paint(QPainter& painter, const QRectF& exposed, const Emphasis& emphasis) const
{
    const QRectF near = exposed.adjusted(-overhang, -overhang, overhang, overhang);
    if (painter.worldTransform().m11() < blocksBelowScale) {
        paintBlocks(painter, near, emphasis.marks);
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    paintParts(painter, near, emphasis);
    for (const Spot& spot : m_spots) {
        if (spot.area.intersects(near))
            paintEmphasis(painter, spot, emphasis);
    }
    for (const auto& [place, violations] : emphasis.marks) {
        const Spot* spot = spotOf(place);
        if (spot && spot->area.intersects(near))
            paintMark(painter, *spot, violations.front().severity);
    }
}

void Picture::paintBlocks(QPainter& painter, const QRectF& exposed, const Marks& marks) const
{
    const QTransform toDevice = painter.worldTransform();
    const auto fill = [&](const Spot& spot, const QColor& ink, double least) {
        const QRectF block = toDevice.mapRect(spot.area);
        painter.fillRect(QRectF(block.topLeft(), block.size().expandedTo({least, least})), ink);
    };
    painter.save();
    painter.resetTransform();
    for (const Spot& spot : m_spots) {
        if (spot.place.parameter.empty() && spot.place != Place{} && spot.area.intersects(exposed))
            fill(spot, faded(spot.colour, 0.5), 1);
    }
    for (const auto& [place, violations] : marks) {
        const Severity severity = violations.front().severity;
        if (const Spot* spot = spotOf(place); spot && severity != Severity::Info)
            fill(*spot, colour(lookOf(severity).colour), 3);
    }
    painter.restore();
}

void Picture::addSpot(Spot spot)
{
    cover(spot.area);
    m_spotIndices.emplace(spot.place, m_spots.size());
    m_spots.push_back(std::move(spot));
}

} // namespace assay::ui
