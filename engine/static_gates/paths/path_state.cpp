#include "engine/static_gates/paths/path_state.h"

#include <algorithm>
#include <iterator>

namespace assay {
namespace {

bool holds(const Related& related, std::size_t resource)
{
    return std::ranges::binary_search(related, resource);
}

// What is certain on one side of a join, of the resources on which the sides differ.
struct Certain {
    Related made;
    Related missing;
};

Certain certainIn(const PathState& state, const Related& resources)
{
    Certain certain;
    for (const std::size_t resource : resources) {
        if (state[resource].is(phase::made))
            certain.made.push_back(resource);
        else if (state[resource].is(phase::missing))
            certain.missing.push_back(resource);
    }
    return certain;
}

// Nothing on a side where the premise never holds, since the relation is true of anything there.
std::optional<Related> relation(bool premise, const Related& known, const Related& certain)
{
    if (!premise)
        return std::nullopt;
    Related all;
    std::ranges::set_union(known, certain, std::back_inserter(all));
    return all;
}

Related common(std::optional<Related> left, std::optional<Related> right, std::size_t itself)
{
    Related both;
    if (left && right)
        std::ranges::set_intersection(*left, *right, std::back_inserter(both));
    else if (left || right)
        both = std::move(left ? *left : *right);
    std::erase(both, itself);
    return both;
}

struct Side {
    const Track& track;
    const Certain& certain;

    auto madeWith() const { return relation(track.may(phase::made), track.madeWith, certain.made); }
    auto missingWith() const
    {
        return relation(track.may(phase::neverBound), track.missingWith, certain.missing);
    }
};

std::vector<KeptPart> partsOfEither(std::vector<KeptPart> parts, const std::vector<KeptPart>& more)
{
    for (const KeptPart& part : more) {
        if (std::ranges::count(parts, part) == 0)
            parts.push_back(part);
    }
    return parts;
}

Track joined(std::size_t resource, const Side& left, const Side& right)
{
    const auto witness = [&](Phases phases) -> const Track& {
        return !left.track.may(phases) && right.track.may(phases) ? right.track : left.track;
    };
    const Phases all = left.track.phases | right.track.phases;
    const Phases telling = all & phase::owned ? phase::owned : phase::made | phase::failed;
    const Phases passedOn = phase::handedOver | phase::expired | phase::given | phase::refused;
    const Step* creator = witness(telling).creator;
    const auto owner = witness(phase::borrowed | phase::handedOver).owner;
    return {
        .phases = all,
        .creator = creator ? creator : right.track.creator,
        .ender = witness(all & phase::dead ? phase::dead : passedOn).ender,
        .owner = owner ? owner : right.track.owner,
        .outlived = left.track.outlived ? left.track.outlived : right.track.outlived,
        .parts = partsOfEither(left.track.parts, right.track.parts),
        .madeWith = common(left.madeWith(), right.madeWith(), resource),
        .missingWith = common(left.missingWith(), right.missingWith(), resource),
    };
}

} // namespace

void Track::turn(Phases from, Phases to)
{
    if (may(from))
        phases = (phases & ~from) | to;
}

PathState::PathState(std::vector<bool> aliveFromStart)
    : m_aliveFromStart(std::make_shared<const std::vector<bool>>(std::move(aliveFromStart)))
{
}

bool PathState::isAliveFromStart(std::size_t resource) const
{
    return reachable() && resource < m_aliveFromStart->size() && (*m_aliveFromStart)[resource];
}

const Track& PathState::operator[](std::size_t resource) const
{
    static const Track unborn;
    static const Track alive{.phases = phase::held};
    const auto found = std::ranges::lower_bound(m_entries, resource, {}, &Entry::resource);
    if (found != m_entries.end() && found->resource == resource)
        return found->track;
    return isAliveFromStart(resource) ? alive : unborn;
}

Track& PathState::change(std::size_t resource)
{
    const auto found = std::ranges::lower_bound(m_entries, resource, {}, &Entry::resource);
    if (found != m_entries.end() && found->resource == resource)
        return found->track;
    return m_entries.insert(found, {resource, (*this)[resource]})->track;
}

void PathState::narrow(std::size_t resource, Phases phases)
{
    if (!reachable() || !(*this)[resource].may(phases)) {
        *this = {};
        return;
    }
    if ((*this)[resource].is(phases))
        return;
    Track& tested = change(resource);
    tested.phases &= phases;
    const bool made = tested.is(phase::made);
    const bool missing = tested.is(phase::missing);
    for (auto& [index, other] : m_entries) {
        if (made && holds(tested.madeWith, index))
            other.phases &= phase::made;
        if (made && holds(other.missingWith, resource))
            other.phases &= ~phase::neverBound;
        if (missing && holds(other.madeWith, resource))
            other.phases &= phase::missing;
    }
    if (std::ranges::any_of(m_entries, [](const Entry& each) { return each.track.phases == 0; }))
        *this = {};
}

PathState PathState::where(std::size_t resource, Phases phases) const
{
    if (!(*this)[resource].may(phases))
        return {};
    PathState narrowed = *this;
    narrowed.narrow(resource, phases);
    return narrowed;
}

void PathState::unrelate(std::size_t resource)
{
    for (Entry& entry : m_entries) {
        std::erase(entry.track.madeWith, resource);
        std::erase(entry.track.missingWith, resource);
    }
}

void PathState::restart(std::size_t resource, Track track)
{
    unrelate(resource);
    track.madeWith.clear();
    track.missingWith.clear();
    change(resource) = std::move(track);
}

void PathState::forget(std::size_t resource)
{
    const auto heir = (*this)[resource].owner;
    std::erase_if(m_entries, [&](const Entry& entry) { return entry.resource == resource; });
    unrelate(resource);
    for (Entry& entry : m_entries) {
        if (entry.track.owner == resource)
            entry.track.owner = heir;
        for (KeptPart& part : entry.track.parts) {
            if (heir && !part.ender && part.resource == resource)
                part.resource = *heir;
        }
    }
}

Related PathState::differingFrom(const PathState& other) const
{
    Related differing;
    for (const auto& [resource, track] : m_entries) {
        if (track != other[resource])
            differing.push_back(resource);
    }
    for (const auto& [resource, track] : other.m_entries) {
        if (!std::ranges::binary_search(m_entries, resource, {}, &Entry::resource) &&
            track != (*this)[resource])
            differing.insert(std::ranges::lower_bound(differing, resource), resource);
    }
    return differing;
}

bool PathState::join(const PathState& other)
{
    if (!other.reachable())
        return false;
    if (!reachable()) {
        *this = other;
        return true;
    }
    const Related differing = differingFrom(other);
    const Certain mine = certainIn(*this, differing);
    const Certain theirs = certainIn(other, differing);
    bool grew = false;
    for (const std::size_t resource : differing) {
        Track& track = change(resource);
        Track both = joined(resource, {track, mine}, {other[resource], theirs});
        grew = grew || both != track;
        track = std::move(both);
    }
    return grew;
}

} // namespace assay
