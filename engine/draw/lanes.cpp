#include "engine/draw/lanes.h"

#include "model/message/texts/graph.def"

namespace assay {
namespace {

using Rows = std::map<std::string, std::size_t>;

Rows rowsOfSteps(const Outline& outline)
{
    Rows rows;
    for (std::size_t row = 0; row < outline.nodes.size(); ++row) {
        if (outline.nodes[row].place.kind == PlaceKind::Step)
            rows.emplace(outline.nodes[row].place.id, row);
    }
    for (const auto& [place, fold] : outline.hidden) {
        if (place.kind == PlaceKind::Step)
            rows.emplace(place.id, rows.at(fold.id));
    }
    return rows;
}

// A destruction in an arm that exits does not end the life on the other paths, and the events that
// follow say so.
bool showsLife(const LifeEvent& event)
{
    return event.kind == LifeEventKind::Leaked ||
           (event.mayBeAlive && (!isFault(event.kind) || event.kind == LifeEventKind::Overwritten ||
                                 event.kind == LifeEventKind::UsedWithDeadPart));
}

// A bar that nothing ends runs to the end of the plan, and past it if it leaks there.
void extendBars(std::vector<Bar>& bars, const LifeEvent& event, std::size_t row, std::size_t endRow)
{
    const bool ended = !bars.empty() && bars.back().to != endRow;
    if (event.kind == LifeEventKind::Born) {
        if (bars.empty() || ended)
            bars.push_back({row, endRow});
        return;
    }
    if (bars.empty())
        return;
    if (event.kind == LifeEventKind::Leaked)
        bars.back().to = row == endRow ? std::nullopt : std::optional(ended ? row : endRow);
    else if (endsLife(event.kind) && (!ended || showsLife(event)))
        bars.back().to = row;
    else if (ended && showsLife(event))
        bars.back().to = row;
}

Lane laneOf(const Resource& resource, const Lifetime& lifetime, const Rows& rows,
            const Outline& outline)
{
    const std::size_t endRow = outline.nodes.size();
    Lane lane{{PlaceKind::Resource, resource.id}, resource.type.name};
    if (lifetime.aliveFromStart)
        lane.bars.push_back({std::nullopt, endRow});
    for (const LifeEvent& event : lifetime.events) {
        const auto found = rows.find(event.step);
        const std::size_t row = found == rows.end() ? endRow : found->second;
        extendBars(lane.bars, event, row, endRow);
        const Place place = row == endRow ? lane.place
                            : outline.nodes[row].folded
                                ? outline.nodes[row].place
                                : Place{PlaceKind::Step, event.step, event.parameter};
        lane.marks.push_back({event.kind, row, place});
    }
    return lane;
}

} // namespace

Lanes lanesOf(const Plan& plan, const Folds& folds)
{
    Lanes drawn{outlineOf(plan, folds)};
    const Rows rows = rowsOfSteps(drawn.outline);
    for (const Lifetime& lifetime : lifetimesOf(plan).resources) {
        const Resource* resource = plan.resource(lifetime.resource);
        if (resource && !drawn.outline.hidden.contains({PlaceKind::Resource, resource->id}))
            drawn.lanes.push_back(laneOf(*resource, lifetime, rows, drawn.outline));
    }
    return drawn;
}

bool endsLife(LifeEventKind kind)
{
    return kind >= LifeEventKind::Destroyed && !isFault(kind);
}

Message nameOf(LifeEventKind kind)
{
    switch (kind) {
    case LifeEventKind::Born:
        return text::laneBorn();
    case LifeEventKind::Used:
        break;
    case LifeEventKind::Destroyed:
    case LifeEventKind::TornDownFurther:
        return text::laneDestroyed();
    case LifeEventKind::HandedOver:
        return text::laneHandedOver();
    case LifeEventKind::Expired:
    case LifeEventKind::FreedWithOwner:
        return text::laneExpired();
    case LifeEventKind::FreedInBulk:
        return text::laneFreedInBulk();
    case LifeEventKind::DestroyedIfLeft:
        return text::laneDestroyedIfLeft();
    case LifeEventKind::Leaked:
        return text::laneLeaked();
    case LifeEventKind::Overwritten:
        return text::laneOverwritten();
    case LifeEventKind::UsedBeforeBirth:
        return text::laneUsedBeforeBirth();
    case LifeEventKind::UsedAfterDeath:
        return text::laneUsedAfterDeath();
    case LifeEventKind::UsedWithDeadPart:
        return text::laneUsedWithDeadPart();
    case LifeEventKind::DestroyedBeforeBirth:
        return text::laneDestroyedBeforeBirth();
    case LifeEventKind::DestroyedAgain:
        return text::laneDestroyedAgain();
    case LifeEventKind::DestroyedBorrowed:
    case LifeEventKind::DestroyedAfterHandOver:
        return text::laneDestroyedUnowned();
    }
    return text::laneUsed();
}

} // namespace assay
