#include "ui/plans/drawing/pictures/lane_bar.h"

#include "ui/plans/drawing/pictures/strokes.h"

#include <QCoreApplication>
#include <QPainter>

namespace assay::ui {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(LaneBar)
};

constexpr double chipHeight = 20;
constexpr double axisInset = 13;
constexpr double wordInset = 25;
constexpr double widestName = 140;
constexpr double leakTail = 26; // below the end of the plan

} // namespace

LaneBar::LaneBar(const Lane& lane, const QRectF& start, std::span<const QRectF> rows,
                 const Lettering& lettering)
    : m_place(lane.place), m_name(labelOf(lane.place.id)), m_type(labelOf(lane.type))
{
    const auto yOf = [&](std::size_t row) { return rows[row].center().y(); };
    const double endY = rows.back().center().y();
    for (const Bar& bar : lane.bars) {
        m_stretches.push_back({bar.from ? yOf(*bar.from) : start.center().y(),
                               bar.to ? yOf(*bar.to) : endY + leakTail, !bar.to});
    }
    m_nameY = m_stretches.empty() ? start.center().y() : m_stretches.front().top;
    m_nameWidth = std::min(lettering.name.widthOf(m_name), widestName) + 2 * spacing::normal;
    m_area = nameArea();

    for (const LaneMark& mark : lane.marks) {
        const bool trails = mark.kind == LifeEventKind::Leaked && mark.row + 1 == rows.size();
        const double y = trails ? endY + leakTail / 2 : yOf(mark.row);
        const bool exits = mark.kind == LifeEventKind::Leaked && !trails;
        const QString word = exits ? Texts::tr("leaks on this path") : labelOf(nameOf(mark.kind));
        if (y != m_nameY && (!m_signs.contains(y) || m_signs[y].kind < mark.kind))
            m_signs[y] = {mark.kind, mark.place, word, lettering.caption.widthOf(word)};
    }
    for (const auto& [y, sign] : m_signs)
        m_area |= signArea(y, sign);
    if (!m_stretches.empty())
        m_area.setBottom(std::max(m_area.bottom(), m_stretches.back().bottom + spacing::normal));
    m_area.setWidth(m_area.width() + spacing::wide);
}

double LaneBar::axis() const
{
    return m_area.left() + axisInset;
}

QRectF LaneBar::nameArea() const
{
    return {m_area.left(), m_nameY - chipHeight / 2, m_nameWidth, chipHeight};
}

QRectF LaneBar::signArea(double y, const Sign& sign) const
{
    return {m_area.left(), y - chipHeight / 2, wordInset + sign.width + spacing::normal,
            chipHeight};
}

std::vector<Spot> LaneBar::spots() const
{
    std::vector<Spot> spots{{m_place, nameArea(), nameArea(), chipHeight / 2, Colour::Resource, 0,
                             Texts::tr("Resource %1, %2").arg(m_name, m_type),
                             m_name + ' ' + m_type}};
    for (const auto& [y, sign] : m_signs) {
        if (!sign.place.parameter.empty()) {
            spots.push_back({sign.place, signArea(y, sign), signArea(y, sign), 4, Colour::Resource,
                             0, Texts::tr("%1: %2").arg(m_name, sign.word), sign.word});
        }
    }
    return spots;
}

void LaneBar::paint(QPainter& painter, const QRectF& exposed, const Lettering& lettering) const
{
    for (const Stretch& stretch : m_stretches)
        paintLifeBar(painter, axis(), stretch.top, stretch.bottom, stretch.leaks);
    for (auto at = m_signs.lower_bound(exposed.top());
         at != m_signs.end() && at->first < exposed.bottom(); ++at) {
        const auto& [y, sign] = *at;
        if (sign.place != m_place || sign.kind != LifeEventKind::Leaked)
            paintLifeSign(painter, sign.kind, {axis(), y});
        lettering.caption.write(painter, signArea(y, sign).adjusted(wordInset, 0, 0, 0), sign.word,
                                isFault(sign.kind) ? Colour::Fail : Colour::Muted);
    }
    const QRectF chip = nameArea().adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setPen(
        QPen(faded(Colour::Resource, 0.75), 1, m_stretches.empty() ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(wash(Colour::Resource));
    painter.drawRoundedRect(chip, chipHeight / 2, chipHeight / 2);
    lettering.name.write(painter, nameArea().adjusted(spacing::normal, 0, -spacing::normal, 0),
                         m_name, Colour::Resource, Qt::AlignHCenter);
}

void paintLifeBar(QPainter& painter, double x, double top, double bottom, bool leaks)
{
    constexpr double halfWidth = 4;
    const QColor ink = faded(leaks ? Colour::Fail : Colour::Resource, 0.4);
    const double point = leaks ? 2 * halfWidth : 0;
    painter.fillRect(QRectF(QPointF(x - halfWidth, top), QPointF(x + halfWidth, bottom - point)),
                     ink);
    if (leaks) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(Colour::Fail));
        painter.drawPolygon(
            QPolygonF({{x - point, bottom - point}, {x + point, bottom - point}, {x, bottom}}));
    }
}

void paintLifeSign(QPainter& painter, LifeEventKind kind, const QPointF& centre)
{
    const QColor ink = colour(isFault(kind) ? Colour::Fail : Colour::Resource);
    if (isFault(kind)) {
        painter.setPen(QPen(ink, 1.6));
        painter.setBrush(colour(Colour::Surface));
        painter.drawEllipse(centre, 6, 6);
        painter.drawLine(centre + QPointF(-4, 4), centre + QPointF(4, -4));
    } else if (endsLife(kind)) {
        painter.fillRect(QRectF(centre + QPointF(-8, -1.5), QSizeF(16, 3)), ink);
    } else {
        paintDot(painter, centre, ink, kind == LifeEventKind::Born ? ink : colour(Colour::Surface));
    }
}

} // namespace assay::ui
