#include "engine/static_gates/paths/path_walk.h"

#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/conditions.h"
#include "engine/static_gates/paths/jumps.h"
#include "engine/static_gates/paths/scopes.h"
#include "engine/static_gates/paths/teardown.h"
#include "model/match.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace assay {
namespace {

bool mayNotTurn(const Loop& loop)
{
    if (!loop.turns)
        return false;
    const auto* bounded = std::get_if<value::Bounded>(&*loop.turns);
    return (bounded ? bounded->min : integerIn(*loop.turns).value_or(0)) < 1;
}

class Walker {
public:
    Walker(const PlanIndex& index, const Step* watched)
        : m_index(index), m_scopes(index), m_watched(watched), m_eventsAt(index.steps().size())
    {
    }

    PathWalk run() &&
    {
        PathState state = initialState(m_index);
        walk(m_index.plan().body, state);
        for (auto& events : m_eventsAt) {
            if (events)
                std::ranges::move(*events, std::back_inserter(m_walk.events));
        }
        std::ranges::move(leaksOnLeaving(m_index, nullptr, state),
                          std::back_inserter(m_walk.events));
        findUnreachable(m_index.plan().body);
        return std::move(m_walk);
    }

private:
    // A step in a loop is visited again with more paths each time, so its last visit counts.
    void walk(const Sequence& sequence, PathState& state)
    {
        for (const Step& step : sequence) {
            if (!state.reachable())
                return;
            if (&step == m_watched)
                m_walk.beforeWatched = state;
            visit(step, state);
        }
        if (!sequence.empty() && &sequence != &m_index.plan().body)
            forget(sequence.front(), sequence.back(), state);
    }

    void visit(const Step& step, PathState& state)
    {
        const auto site = m_index.site(&step);
        const auto landings = site ? landingsOf(m_index, *site) : std::vector<const Step*>();
        PathState abandoned;
        m_eventsAt[m_index.orderOf(step)] =
            runStep(m_index, step, state, landings.empty() ? nullptr : &abandoned);
        for (const Step* attempt : landings)
            m_abandoning[attempt].join(abandoned);
        match(
            step.action, [&](const Choice& choice) { walkChoice(choice, state); },
            [&](const Loop& loop) { walkLoop(loop, state); },
            [&](const Attempt& attempt) { walkAttempt(step, attempt, state); },
            [&](const Exit& exit) { leave(step, exit, state); }, [](const auto&) {});
        if (!step.call())
            forget(step, step, state);
        else if (markerOf(*step.call(), mark::neverReturns))
            state = {};
    }

    // A new step at the watched place could name any resource.
    void forget(const Step& first, const Step& last, PathState& state) const
    {
        if (!m_watched)
            m_scopes.forgetWithin(first, last, state);
    }

    void walkChoice(const Choice& choice, PathState& state)
    {
        PathState otherwise = assuming(m_index, state, choice.when, false);
        state = assuming(m_index, std::move(state), choice.when, true);
        walk(choice.then, state);
        walk(choice.otherwise, otherwise);
        state.join(otherwise);
    }

    void walkAttempt(const Step& step, const Attempt& attempt, PathState& state)
    {
        walk(attempt.body, state);
        PathState abandoned = std::exchange(m_abandoning[&step], {});
        if (abandoned.reachable() && !m_index.readersOfStep(step.id).empty()) {
            const std::size_t track = trackOfAttempt(m_index, step);
            abandoned.restart(track, {.phases = phase::failed, .creator = &step});
            if (state.reachable())
                state.restart(track, {.phases = phase::borrowed, .creator = &step});
        }
        state.join(abandoned);
    }

    // The head is kept from one visit to the next, or nested loops would multiply their turns.
    void walkLoop(const Loop& loop, PathState& state)
    {
        if (loop.maxTurns < 1)
            return;
        const PathState entry = state;
        PathState& head = m_loopHeads[&loop];
        head.join(entry);
        PathState leaving = mayNotTurn(loop) ? entry : PathState();
        PathState* const outer = std::exchange(m_leavingLoop, &leaving);
        for (bool grew = true; grew;) {
            state = head;
            walk(loop.body, state);
            grew = loop.maxTurns > 1 && head.join(nextTurn(state, entry));
        }
        m_leavingLoop = outer;
        state.join(leaving);
    }

    // What a turn both created and ended is, to the next turn, yet to be created.
    static PathState nextTurn(const PathState& end, const PathState& entry)
    {
        PathState state = end;
        for (const auto& [resource, track] : end.changed()) {
            if (entry[resource].may(phase::unborn) && !entry[resource].may(phase::alive) &&
                track.may(phase::gone)) {
                Track anew = track;
                anew.turn(phase::gone, phase::unborn);
                state.restart(resource, std::move(anew));
            }
        }
        return state;
    }

    void leave(const Step& step, const Exit& exit, PathState& state)
    {
        if (exit.scope == ExitScope::Harness)
            m_eventsAt[m_index.orderOf(step)] = leaksOnLeaving(m_index, &step, state);
        else if (m_leavingLoop)
            m_leavingLoop->join(state);
        else
            return; // S3 reports it, and what follows is still judged
        state = {};
    }

    void findUnreachable(const Sequence& sequence)
    {
        for (const Step& step : sequence) {
            if (!m_eventsAt[m_index.orderOf(step)]) {
                m_walk.unreachable.push_back(step.id);
                return;
            }
            for (const Sequence* child : childrenOf(step))
                findUnreachable(*child);
        }
    }

    const PlanIndex& m_index;
    Scopes m_scopes;
    const Step* m_watched;
    PathWalk m_walk;
    std::vector<std::optional<std::vector<ResourceEvent>>> m_eventsAt; // by order, once reached
    std::unordered_map<const Step*, PathState> m_abandoning;           // by attempt
    std::unordered_map<const Loop*, PathState> m_loopHeads;
    PathState* m_leavingLoop = nullptr;
};

} // namespace

PathWalk walkPaths(const PlanIndex& index, const Step* watched)
{
    return Walker(index, watched).run();
}

} // namespace assay
