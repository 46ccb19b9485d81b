#include "engine/audit/lifting/merging.h"

namespace assay::lifting {
namespace {

bool isReleased(const Route& route, int object)
{
    const auto status = route.statuses.find(object);
    return status != route.statuses.end() && status->second.life == Life::Released;
}

// Calls `visit` for the two values of each cell and each place on the stack that both have.
void forEachPair(auto& one, const Route& other, const auto& visit)
{
    for (auto& [cell, held] : one.cells) {
        if (const auto found = other.cells.find(cell); found != other.cells.end())
            visit(held, found->second);
    }
    for (std::size_t at = 0; at < one.stack.size(); ++at)
        visit(one.stack[at], other.stack[at]);
}

bool areOtherConstants(const Held& one, const Held& other)
{
    const auto isFixed = [](const Held& held) {
        return held.isConstant() || (held.sort == Sort::Number && !held.text.empty());
    };
    return one.amount != other.amount && one.sort == other.sort && (isFixed(one) || isFixed(other));
}

Range hull(const Range& one, const Range& other)
{
    return {std::min(one.low, other.low), std::max(one.high, other.high),
            one.isFirm && other.isFirm, one.isNotZero() && other.isNotZero()};
}

Status merged(Status one, const Status& other)
{
    if (other.life == Life::Released || (one.life != Life::Released && other.life != Life::Held))
        one.life = other.life;
    if (one.capacity != other.capacity)
        one.capacity.reset();
    one.taint = std::max(one.taint, other.taint);
    for (const auto all : {&Status::isUnterminated, &Status::isTaken, &Status::isBlank,
                           &Status::isUnflushed, &Status::isAtEnd})
        one.*all = one.*all && other.*all;
    for (const auto any : {&Status::isInDoubt, &Status::isProven, &Status::isExposed,
                           &Status::isShared, &Status::isManaged})
        one.*any = one.*any || other.*any;
    one.isInDoubt = one.isInDoubt && !one.isProven;
    one.givenTo = std::max(one.givenTo, other.givenTo);
    if (one.untestedUse != other.untestedUse)
        one.untestedUse.reset();
    return one;
}

class Merger {
public:
    Merger(World& world, const Route& one, const Route& other)
        : m_world(world), m_one(one), m_other(other)
    {
    }

    Held merged(const Held& one, const Held& other)
    {
        if (one == other || other.sort == Sort::Unset)
            return one;
        if (one.sort == Sort::Unset)
            return other;
        const bool isOneNull = isNull(m_one, one);
        const bool isOtherNull = isNull(m_other, other);
        if (one.object == other.object && one.field == other.field && one.sort == other.sort &&
            one.sort == Sort::Pointer)
            return withOffset(one, other);
        if (isOneNull && isOtherNull)
            return other.cleared >= 0 ? other : one.isNull() ? one : numberOf({});
        const int oneMade = isOneNull ? -1 : m_world.madeBy(one);
        const int otherMade = isOtherNull ? -1 : m_world.madeBy(other);
        if (oneMade >= 0 && otherMade >= 0)
            m_world.objects[oneMade].twins.insert(otherMade);
        // A survey has no owned objects yet, and wants to see each one released.
        const auto stays = [&](int made, bool isAlone) {
            return made >= 0 && (isAlone || m_world.objects[made].id.empty());
        };
        if (stays(oneMade, isOtherNull) || stays(otherMade, isOneNull)) {
            const Held& kept = stays(oneMade, isOtherNull) ? one : other;
            m_mayBeMissing.push_back(kept.object);
            Held held = kept;
            held.taint = taintOf(one, other);
            return held;
        }
        return unknown(one, other);
    }

    const std::vector<int>& mayBeMissing() const { return m_mayBeMissing; }

private:
    bool isNull(const Route& route, const Held& held) const
    {
        return held.isNull() ||
               (m_world.madeBy(held) >= 0 && m_world.isMissing(route, held.object));
    }

    Taint taintOf(const Held& one, const Held& other) const
    {
        return std::max(m_world.taintOf(m_one, one), m_world.taintOf(m_other, other));
    }

    Held withOffset(Held one, const Held& other)
    {
        if (one.amount != other.amount)
            one.amount = {m_world.addTerm()};
        one.taint = std::max(one.taint, other.taint);
        return one;
    }

    Held unknown(const Held& one, const Held& other)
    {
        if (one.sort != Sort::Number || other.sort != Sort::Number)
            return m_world.unknown(taintOf(one, other));
        if (one.amount == other.amount)
            return numberOf(one.amount, taintOf(one, other));
        const bool isEnvironmental = m_one.isRare != m_other.isRare ||
                                     m_world.terms[one.amount.term].isEnvironmental ||
                                     m_world.terms[other.amount.term].isEnvironmental;
        Term term{hull(m_world.rangeOf(m_one, one.amount), m_world.rangeOf(m_other, other.amount))};
        term.sources = {one.amount.term, other.amount.term};
        term.isEnvironmental = isEnvironmental;
        std::ranges::set_union(m_world.terms[one.amount.term].siblings,
                               m_world.terms[other.amount.term].siblings,
                               std::back_inserter(term.siblings));
        return numberOf({m_world.addTerm(std::move(term))}, taintOf(one, other));
    }

    World& m_world;
    const Route& m_one;
    const Route& m_other;
    std::vector<int> m_mayBeMissing;
};

} // namespace

bool canMerge(const World& world, const Route& one, const Route& other)
{
    if (one.jump != other.jump || one.label != other.label ||
        one.stack.size() != other.stack.size())
        return false;
    bool resourcesDiffer = false;
    const auto agrees = [&](const Route& has, const Route& lacks) {
        return std::ranges::all_of(has.statuses, [&](const auto& entry) {
            const int object = entry.first;
            if (!world.objects[object].isOwned)
                return true;
            const bool isOnlyHere = world.isOwed(has, object) && !world.isOwed(lacks, object);
            resourcesDiffer = resourcesDiffer || isOnlyHere ||
                              (isReleased(has, object) && lacks.statuses.contains(object) &&
                               !isReleased(lacks, object));
            return !isOnlyHere ||
                   (lacks.statuses.contains(object) && world.isMissing(lacks, object));
        });
    };
    if (!agrees(one, other) || !agrees(other, one))
        return false;
    bool fits = true;
    bool flagsDiffer = false;
    forEachPair(one, other, [&](const Held& mine, const Held& theirs) {
        const auto isOwed = [&](const Route& route, const Held& held) {
            return held.sort == Sort::Pointer && world.isOwed(route, held.object);
        };
        const auto isHelper = [](const Held& held) {
            return held.function && held.function->number >= 0;
        };
        if (mine.object != theirs.object && (isOwed(one, mine) || isOwed(other, theirs)))
            fits = false;
        if (mine.function != theirs.function && (isHelper(mine) || isHelper(theirs)))
            fits = false;
        flagsDiffer = flagsDiffer || areOtherConstants(mine, theirs);
    });
    // A flag may be what tells the harness later whether there is something to release.
    return fits && !(resourcesDiffer && flagsDiffer);
}

void merge(World& world, Route& into, const Route& other)
{
    const Route one = into;
    Merger merger(world, one, other);
    bool flagsDiffer = false;
    forEachPair(into, other, [&](Held& mine, const Held& theirs) {
        flagsDiffer = flagsDiffer || areOtherConstants(mine, theirs);
        mine = merger.merged(mine, theirs);
    });
    into.cells.insert(other.cells.begin(), other.cells.end());
    for (const auto& [object, status] : other.statuses) {
        const auto [mine, isNew] = into.statuses.try_emplace(object, status);
        if (!isNew && !world.isMissing(other, object))
            mine->second = world.isMissing(one, object) ? status : merged(mine->second, status);
    }
    into.ranges.insert(other.ranges.begin(), other.ranges.end());
    for (auto& [term, range] : into.ranges) {
        const Range mine = world.rangeOf(one, {term});
        const Range theirs = world.rangeOf(other, {term});
        range = hull(mine, theirs);
        range.isFirm = range.isFirm && (mine == theirs || !flagsDiffer);
    }
    for (const int object : merger.mayBeMissing()) {
        if (world.objects[object].term != 0)
            into.ranges[world.objects[object].term] = {};
    }
    std::erase_if(into.outcomes, [&](const auto& outcome) {
        const auto found = other.outcomes.find(outcome.first);
        return found == other.outcomes.end() || found->second != outcome.second;
    });
    into.files.insert(other.files.begin(), other.files.end());
    into.turns.erase(std::ranges::mismatch(into.turns, other.turns).in1, into.turns.end());
    into.isRare = into.isRare && other.isRare;
}

} // namespace assay::lifting
