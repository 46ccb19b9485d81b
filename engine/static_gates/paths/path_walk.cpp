#include "engine/static_gates/paths/path_walk.h"

#include "engine/static_gates/paths/conditions.h"
#include "model/match.h"

#include <algorithm>
#include <iterator>

namespace assay {
namespace {

class Walker {
public:
    Walker(const PlanIndex& index, const Step* watched) : m_index(index), m_watched(watched) {}

    PathWalk run() &&
    {
        PathState state = initialState(m_index);
        walk(m_index.plan().body, state);
        for (const Step* step : m_index.steps()) {
            if (const auto seen = m_eventsAt.find(step); seen != m_eventsAt.end())
                std::ranges::move(seen->second, std::back_inserter(m_walk.events));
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
            m_eventsAt[&step] = runStep(m_index, step, state);
            match(
                step.action, [&](const Choice& choice) { walkChoice(choice, state); },
                [&](const Loop& loop) { walkLoop(loop, state); },
                [&](const Exit& exit) { leave(step, exit, state); }, [](const auto&) {});
        }
    }

    void walkChoice(const Choice& choice, PathState& state)
    {
        PathState otherwise = assuming(m_index, state, choice.when, false);
        state = assuming(m_index, state, choice.when, true);
        walk(choice.then, state);
        walk(choice.otherwise, otherwise);
        state.join(otherwise);
    }

    // The head is kept from one visit to the next, or nested loops would multiply their turns.
    void walkLoop(const Loop& loop, PathState& state)
    {
        if (loop.maxTurns < 1)
            return;
        const PathState entry = state;
        PathState& head = m_loopHeads[&loop];
        head.join(entry);
        PathState leaving;
        PathState* const outer = std::exchange(m_leavingLoop, &leaving);
        for (bool grew = true; grew;) {
            state = head;
            walk(loop.body, state);
            const PathState before = head;
            if (loop.maxTurns > 1)
                head.join(nextTurn(state, entry));
            grew = head != before;
        }
        m_leavingLoop = outer;
        state.join(leaving);
    }

    // What a turn both created and destroyed is, to the next turn, yet to be created.
    static PathState nextTurn(PathState state, const PathState& entry)
    {
        for (std::size_t resource = 0; resource < state.size(); ++resource) {
            Track track = state[resource];
            if (entry[resource].may(phase::unborn) && !entry[resource].may(phase::alive) &&
                track.may(phase::dead)) {
                track.turn(phase::dead, phase::unborn);
                state.restart(resource, {track.phases, track.creator, track.ender, track.owner});
            }
        }
        return state;
    }

    void leave(const Step& step, const Exit& exit, PathState& state)
    {
        if (exit.scope == ExitScope::Harness)
            m_eventsAt[&step] = leaksOnLeaving(m_index, &step, state);
        else if (m_leavingLoop)
            m_leavingLoop->join(state);
        else
            return; // S3 reports it, and what follows is still judged
        state = {};
    }

    void findUnreachable(const Sequence& sequence)
    {
        for (const Step& step : sequence) {
            if (!m_eventsAt.contains(&step)) {
                m_walk.unreachable.push_back(step.id);
                return;
            }
            for (const Sequence* child : childrenOf(step))
                findUnreachable(*child);
        }
    }

    const PlanIndex& m_index;
    const Step* m_watched;
    PathWalk m_walk;
    std::unordered_map<const Step*, std::vector<ResourceEvent>> m_eventsAt;
    std::unordered_map<const Loop*, PathState> m_loopHeads;
    PathState* m_leavingLoop = nullptr;
};

} // namespace

PathWalk walkPaths(const PlanIndex& index, const Step* watched)
{
    return Walker(index, watched).run();
}

} // namespace assay
