// What may have become of each resource on the paths that lead to one point of a plan.
#pragma once

#include "model/plan/step.h"

#include <bitset>

namespace assay {

// A set of the phases below.
using Phases = unsigned;

namespace phase {
inline constexpr Phases unborn = 1U << 0;
inline constexpr Phases skipped = 1U << 1; // a guard kept its creator from running
inline constexpr Phases failed = 1U << 2;
inline constexpr Phases owned = 1U << 3;
inline constexpr Phases borrowed = 1U << 4;
inline constexpr Phases handedOver = 1U << 5;
inline constexpr Phases expired = 1U << 6; // its owner is dead, but it still passes a guard
inline constexpr Phases dead = 1U << 7;

inline constexpr Phases neverBound = unborn | skipped;
inline constexpr Phases missing = neverBound | failed;
inline constexpr Phases alive = owned | borrowed | handedOver;
inline constexpr Phases passesGuard = alive | expired;
inline constexpr Phases failsGuard = missing | dead;
inline constexpr Phases made = passesGuard | dead;
inline constexpr Phases any = missing | made;
} // namespace phase

// Resources by their index in the plan. Later ones are followed each on its own, which can raise a
// false alarm but misses nothing.
using Related = std::bitset<256>;

struct Track {
    Phases phases = phase::unborn;
    const Step* creator = nullptr;
    const Step* ender = nullptr;
    std::optional<std::size_t> owner; // what it is borrowed from, or was handed to
    std::optional<std::size_t> part;  // what it keeps a pointer to

    // What a join would otherwise forget, so that one test can speak for several resources.
    Related madeWith;    // made on every path on which this one is
    Related missingWith; // missing on every path on which this one was never bound

    bool may(Phases some) const { return (phases & some) != 0; }
    bool is(Phases some) const { return (phases & ~some) == 0; }

    // On the paths where it was in one of `from`.
    void turn(Phases from, Phases to);

    bool operator==(const Track&) const = default;
};

class PathState {
public:
    PathState() = default; // no path leads here
    explicit PathState(std::vector<Track> tracks) : m_tracks(std::move(tracks)) {}

    bool reachable() const { return m_tracks.has_value(); }
    std::size_t size() const { return m_tracks ? m_tracks->size() : 0; }
    Track& operator[](std::size_t resource) { return (*m_tracks)[resource]; }
    const Track& operator[](std::size_t resource) const { return (*m_tracks)[resource]; }

    // Only those paths on which the resource is in one of these phases.
    PathState where(std::size_t resource, Phases phases) const;

    // Starts a resource anew, unrelated to the others.
    void restart(std::size_t resource, Track track);

    void join(const PathState& other);

    bool operator==(const PathState&) const = default;

private:
    Related certainly(Phases phases) const;
    void narrowRelatives(std::size_t resource);

    std::optional<std::vector<Track>> m_tracks;
};

} // namespace assay
