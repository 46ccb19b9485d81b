#include "engine/search/survey.h"

#include "engine/search/ablation.h"

#include <algorithm>

namespace assay::search {
namespace {

constexpr std::size_t surveyRuns = 256;
constexpr std::size_t graftsInOneProcess = 4;

// Edges that come only with more inputs promise that yet more will come.
constexpr int worthOfLateEdge = 2;

// In steps that are coprime with their number, so that a run that is cut short still had a mix.
InputIds mixed(const InputIds& inputs)
{
    constexpr std::size_t largePrime = 7919;
    InputIds order;
    for (std::size_t index = 0; index < inputs.size(); ++index)
        order.push_back(inputs[index * largePrime % inputs.size()]);
    return order;
}

Candidate candidateFor(const State& state, const Graft& graft, std::uint32_t firstRoll)
{
    const InputIds inputs = mixed(spread(state.forest.openingOf(graft).inputs, surveyRuns));
    return {.plan = state.forest.narrow(graft),
            .runs = runsOver(inputs, surveyRuns, firstRoll),
            .time = std::max(state.slot() / (graft.parent ? 16 : 4), Seconds(0.1)),
            .timeEach = Seconds(1),
            .mostMishaps = 3};
}

std::vector<Run> cleanAmong(std::vector<Run> runs, const Tryout& tryout)
{
    for (const Mishap& mishap : tryout.mishaps)
        std::erase(runs, mishap.run);
    runs.resize(std::min(runs.size(), static_cast<std::size_t>(tryout.runs)));
    return runs;
}

} // namespace

std::vector<Survey> survey(State& state, const GraftIds& grafts, std::uint32_t firstRoll)
{
    std::vector<Survey> surveys(grafts.size());
    const std::size_t groups = (grafts.size() + graftsInOneProcess - 1) / graftsInOneProcess;
    state.inParallel(groups, [&](std::size_t group) {
        std::vector<Candidate> candidates;
        for (std::size_t index = group; index < grafts.size(); index += groups)
            candidates.push_back(candidateFor(state, state.forest[grafts[index]], firstRoll));
        std::vector<Tryout> tryouts = state.bench.tryOut(candidates);
        for (std::size_t at = 0; at < tryouts.size(); ++at)
            surveys[group + at * groups] = {cleanAmong(candidates[at].runs, tryouts[at]),
                                            std::move(tryouts[at])};
    });

    std::vector<Incident> incidents;
    for (std::size_t index = 0; index < grafts.size(); ++index) {
        const Tryout& tryout = surveys[index].tryout;
        state.forest[grafts[index]].gain += worthOfLateEdge * state.covered.add(tryout.edges);
        for (const Mishap& mishap : tryout.mishaps)
            incidents.push_back({state.forest.chainTo(grafts[index]), always, mishap});
    }
    resolve(state, std::move(incidents));
    return surveys;
}

} // namespace assay::search
