#include "ui/plans/drawing/gestures/neighbours.h"

#include <ranges>

namespace assay::ui {
namespace {

bool isStep(const Spot& spot)
{
    return spot.place.kind == PlaceKind::Step && spot.place.parameter.empty();
}

} // namespace

const Spot* neighbourOf(const Picture& picture, const Spot& from, const QPoint& direction,
                        Stops stops)
{
    const auto offset = [&](const Spot& spot) {
        return std::pair(spot.column - from.column,
                         spot.grip.center().y() - from.grip.center().y());
    };
    const auto liesAhead = [&](const Spot& spot) {
        const auto [columns, down] = offset(spot);
        return direction.x() != 0 ? columns * direction.x() > 0
                                  : columns == 0 && down * direction.y() > 0;
    };
    const auto distance = [&](const Spot& spot) {
        return std::pair(std::abs(offset(spot).first), std::abs(offset(spot).second));
    };

    const Spot* partner = from.partner ? picture.spotOf(*from.partner) : nullptr;
    if (partner && direction.x() != 0 && liesAhead(*partner))
        return partner;
    const Spot* nearest = nullptr;
    for (const Spot& spot : picture.spots()) {
        // Of two with one id only the first can be selected, so the other is passed over.
        const bool isStop = spot.place != Place{} && picture.spotOf(spot.place) == &spot &&
                            (stops == Stops::All || spot.place.parameter.empty());
        if (isStop && liesAhead(spot) && (!nearest || distance(spot) < distance(*nearest)))
            nearest = &spot;
    }
    return nearest;
}

const Spot* firstStep(const Picture& picture)
{
    const auto found = std::ranges::find_if(picture.spots(), isStep);
    if (found != picture.spots().end())
        return &*found;
    return picture.spots().empty() ? nullptr : &picture.spots().back();
}

const Spot* lastStep(const Picture& picture)
{
    const auto backward = picture.spots() | std::views::reverse;
    const auto found = std::ranges::find_if(backward, isStep);
    return found == backward.end() ? nullptr : &*found;
}

} // namespace assay::ui
