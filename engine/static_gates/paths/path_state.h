// What may have become of each resource on the paths that lead to one point of a plan.
#pragma once

#include "model/api/contract.h"
#include "model/plan/step.h"

#include <memory>

namespace assay {

// A set of the phases below.
using Phases = unsigned;

namespace phase {
inline constexpr Phases unborn = 1U << 0;
inline constexpr Phases skipped = 1U << 1; // a guard kept its creator from running
inline constexpr Phases failed = 1U << 2;
inline constexpr Phases held = 1U << 3;
inline constexpr Phases refused = 1U << 4; // still held, since the call that was to take it failed
inline constexpr Phases borrowed = 1U << 5;
inline constexpr Phases handedOver = 1U << 6;
inline constexpr Phases expired = 1U << 7; // its owner is dead, but it still passes a guard
inline constexpr Phases given = 1U << 8;   // handed over, and no longer counted as created
inline constexpr Phases dead = 1U << 9;

inline constexpr Phases neverBound = unborn | skipped;
inline constexpr Phases missing = neverBound | failed;
inline constexpr Phases owned = held | refused;
inline constexpr Phases alive = owned | borrowed | handedOver;
inline constexpr Phases gone = given | dead;
inline constexpr Phases passesGuard = alive | expired;
inline constexpr Phases failsGuard = missing | gone;
inline constexpr Phases made = passesGuard | gone;
inline constexpr Phases any = missing | made;
} // namespace phase

// Resources by their index in the plan, ascending.
using Related = std::vector<std::size_t>;

// Something that a resource keeps a pointer to.
struct KeptPart {
    std::size_t resource = 0;
    const Fact* retained = nullptr;
    const Step* ender = nullptr; // if it may have been destroyed since

    bool operator==(const KeptPart&) const = default;
};

struct Track {
    Phases phases = phase::unborn;
    const Step* creator = nullptr;
    const Step* ender = nullptr;
    std::optional<std::size_t> owner; // what it is borrowed from, is a view of, or was handed to
    const Step* outlived = nullptr;   // for a view, what may have ended its owner
    std::vector<KeptPart> parts;

    // What a join would otherwise forget, so that one test can speak for several resources.
    Related madeWith;    // made on every path on which this one is
    Related missingWith; // missing on every path on which this one was never bound

    bool may(Phases some) const { return (phases & some) != 0; }
    bool is(Phases some) const { return (phases & ~some) == 0; }

    // On the paths where it was in one of `from`.
    void turn(Phases from, Phases to);

    bool operator==(const Track&) const = default;
};

// It stores only the tracks that differ from their start, so a branch of a wide plan costs what is
// in use there, and not what the plan declares.
class PathState {
public:
    struct Entry {
        std::size_t resource = 0;
        Track track;
    };

    PathState() = default; // no path leads here
    explicit PathState(std::vector<bool> aliveFromStart);

    bool reachable() const { return m_aliveFromStart != nullptr; }
    bool isAliveFromStart(std::size_t resource) const;
    const Track& operator[](std::size_t resource) const;
    const std::vector<Entry>& changed() const { return m_entries; }
    std::vector<Entry>& changed() { return m_entries; }

    // The reference, like any other into the state, is good until another track is changed.
    Track& change(std::size_t resource);

    // Only those paths on which the resource is in one of these phases.
    void narrow(std::size_t resource, Phases phases);
    PathState where(std::size_t resource, Phases phases) const;

    // Starts a resource anew, unrelated to the others.
    void restart(std::size_t resource, Track track);

    // Puts it back to its start. What depended on it then depends on its owner.
    void forget(std::size_t resource);

    // Whether that added any path.
    bool join(const PathState& other);

private:
    void unrelate(std::size_t resource);
    Related differingFrom(const PathState& other) const;

    std::shared_ptr<const std::vector<bool>> m_aliveFromStart;
    std::vector<Entry> m_entries; // by resource, ascending
};

} // namespace assay
