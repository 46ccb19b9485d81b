#include "ui/widgets/gate_strip.h"

#include "ui/theme/looks.h"

#include <QPainter>

namespace assay::ui {
namespace {

constexpr int gateCount = std::tuple_size_v<GateOutcomes>;
constexpr int widestPitch = 11;
constexpr int gap = spacing::tight;

// The full height of the strip, so that a small mark is easy to point at.
QRect slotOf(const QRect& area, Gate gate)
{
    const int pitch = std::clamp((area.width() - gap) / gateCount, 1, widestPitch);
    const int offset = static_cast<int>(gate) * pitch + (isStatic(gate) ? 0 : gap);
    return {area.left() + offset, area.top(), pitch, area.height()};
}

} // namespace

QSize gateStripSize()
{
    return {gateCount * widestPitch + gap, spacing::icon};
}

void paintGateStrip(QPainter& painter, const QRect& area, const GateOutcomes& outcomes)
{
    std::map<Outcome, QIcon> icons;
    for (const Outcome outcome : allOf<Outcome>())
        icons[outcome] = lookOf(outcome).icon();
    for (const Gate gate : allOf<Gate>())
        icons[outcomes.at(static_cast<std::size_t>(gate))].paint(&painter, slotOf(area, gate));
}

std::optional<Gate> gateAt(const QRect& area, const QPoint& point)
{
    for (const Gate gate : allOf<Gate>()) {
        if (slotOf(area, gate).contains(point))
            return gate;
    }
    return std::nullopt;
}

QString gateStripText(const GateOutcomes& outcomes)
{
    QStringList parts;
    for (const Outcome outcome : allOf<Outcome>()) {
        if (const auto count = std::ranges::count(outcomes, outcome); count > 0)
            parts << QString::number(count) + ' ' + lookOf(outcome).label.toLower();
    }
    return parts.join(", ");
}

} // namespace assay::ui
