#include "engine/static_gates/paths/path_state.h"

#include <algorithm>

namespace assay {
namespace {

bool holds(const Related& related, std::size_t resource)
{
    return resource < related.size() && related[resource];
}

// A track with what is certain about all resources on its side of a join.
struct Side {
    const Track& track;
    const Related& made;
    const Related& missing;

    // A relation is true of anything on a side where its premise never holds.
    Related madeWith() const { return track.may(phase::made) ? track.madeWith | made : ~Related(); }
    Related missingWith() const
    {
        return track.may(phase::neverBound) ? track.missingWith | missing : ~Related();
    }
};

Track joined(const Side& left, const Side& right)
{
    const auto witness = [&](Phases phases) -> const Track& {
        return !left.track.may(phases) && right.track.may(phases) ? right.track : left.track;
    };
    const Phases all = left.track.phases | right.track.phases;
    const Phases telling = all & phase::owned ? phase::owned : phase::made | phase::failed;
    const Step* creator = witness(telling).creator;
    return {
        .phases = all,
        .creator = creator ? creator : right.track.creator,
        .ender =
            witness(all & phase::dead ? phase::dead : phase::handedOver | phase::expired).ender,
        .owner = witness(phase::borrowed | phase::handedOver).owner,
        .part = left.track.part ? left.track.part : right.track.part,
        .madeWith = all & phase::made ? left.madeWith() & right.madeWith() : Related(),
        .missingWith =
            all & phase::neverBound ? left.missingWith() & right.missingWith() : Related(),
    };
}

} // namespace

void Track::turn(Phases from, Phases to)
{
    if (may(from))
        phases = (phases & ~from) | to;
}

PathState PathState::where(std::size_t resource, Phases phases) const
{
    if (!reachable() || !(*this)[resource].may(phases))
        return {};
    PathState narrowed = *this;
    narrowed[resource].phases &= phases;
    narrowed.narrowRelatives(resource);
    const bool contradicts =
        std::ranges::any_of(*narrowed.m_tracks, [](const Track& each) { return each.phases == 0; });
    return contradicts ? PathState() : std::move(narrowed);
}

void PathState::narrowRelatives(std::size_t resource)
{
    const Track tested = (*this)[resource];
    const bool made = tested.is(phase::made);
    const bool missing = tested.is(phase::missing);
    for (std::size_t index = 0; index < size(); ++index) {
        Track& other = (*this)[index];
        if (made && holds(tested.madeWith, index))
            other.phases &= phase::made;
        if (made && holds(other.missingWith, resource))
            other.phases &= ~phase::neverBound;
        if (missing && holds(other.madeWith, resource))
            other.phases &= phase::missing;
    }
}

void PathState::restart(std::size_t resource, Track track)
{
    if (resource < Related().size()) {
        for (Track& other : *m_tracks) {
            other.madeWith.reset(resource);
            other.missingWith.reset(resource);
        }
    }
    (*this)[resource] = track;
}

Related PathState::certainly(Phases phases) const
{
    Related certain;
    for (std::size_t index = 0; index < std::min(size(), certain.size()); ++index) {
        if ((*this)[index].is(phases))
            certain.set(index);
    }
    return certain;
}

void PathState::join(const PathState& other)
{
    if (!other.reachable())
        return;
    if (!reachable()) {
        *this = other;
        return;
    }
    const Related made = certainly(phase::made);
    const Related missing = certainly(phase::missing);
    const Related otherMade = other.certainly(phase::made);
    const Related otherMissing = other.certainly(phase::missing);
    for (std::size_t index = 0; index < size(); ++index) {
        Track& track = (*this)[index];
        if (track != other[index])
            track = joined({track, made, missing}, {other[index], otherMade, otherMissing});
    }
}

} // namespace assay
