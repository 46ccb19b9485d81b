#include "engine/search/grouping.h"

#include "engine/search/corpus.h"
#include "model/message/texts/search.def"

#include <algorithm>
#include <numeric>

namespace assay::search {
namespace {

// Each harness takes an equal share of the user's fuzzing time.
constexpr std::size_t mostHarnesses = 4;
constexpr double shareThatLeads = 0.06; // of all edges
constexpr std::size_t runsOnCorpus = 192;
constexpr int leastGainOfLifted = 3; // it is long, and knows less than it seems to

// How an opening fares on the corpus of the harness that suits it best.
struct Fit {
    std::size_t harness = 0;
    Tryout tryout;
};

Fit bestFit(const State& state, const Contender& contender)
{
    std::vector<Candidate> candidates;
    for (const Harness& harness : state.harnesses) {
        const bool isThorough = contender.campaigns > 0;
        const InputIds inputs = isThorough ? harness.corpus : spread(harness.corpus, runsOnCorpus);
        candidates.push_back({.plan = state.forest.narrow(contender.graft),
                              .runs = runsOver(inputs, std::max(inputs.size(), runsOnCorpus)),
                              .time = std::max(state.slot() / (isThorough ? 3 : 20), Seconds(0.1)),
                              .timeEach = Seconds(1),
                              .mostMishaps = 2});
    }
    std::vector<Tryout> tryouts = state.bench.tryOut(std::move(candidates));
    const auto best = std::ranges::max_element(
        tryouts, {}, [](const Tryout& tryout) { return tryout.edges.size(); });
    return {static_cast<std::size_t>(best - tryouts.begin()), std::move(*best)};
}

void lead(State& state, Contender contender)
{
    Graft& graft = contender.graft;
    graft.harness = state.harnesses.size();
    graft.gain = state.covered.add(contender.edges);
    graft.oneIn = 1;
    const std::uint64_t maxLength = graft.parts.knobs.maxLength;
    const InputIds seeds = noLongerThan(state, spread(state.valid, runsOnCorpus), maxLength);
    state.harnesses.push_back({joined(graft.inputs, seeds), maxLength});
    state.note(text::searchLeads(graft.parts.name, graft.gain));
    state.forest.add(std::move(graft));
}

void join(State& state, Contender contender, const Fit& fit)
{
    Graft& graft = contender.graft;
    graft.harness = fit.harness;
    graft.gain = state.covered.add(contender.edges) + state.covered.add(fit.tryout.edges);
    graft.inputs = joined(graft.inputs, inputsOf(fit.tryout.finders));
    graft.cost = fit.tryout.time / std::max(fit.tryout.runs, 1);

    Harness& harness = state.harnesses[fit.harness];
    if (contender.campaigns > 0)
        harness.corpus =
            joined(harness.corpus, noLongerThan(state, graft.inputs, harness.maxLength));
    graft.parts.knobs.maxLength = harness.maxLength;
    state.note(text::searchJoins(graft.parts.name, fit.harness + 1, graft.gain));
    state.forest.add(std::move(graft));
}

// Extensions soon give a composed opening what a lifted one has, and leave it quicker.
double worthOf(const State& state, const Contender& contender, const Edges& more = {})
{
    const int added =
        std::max(state.covered.countNew(contender.edges), state.covered.countNew(more));
    return contender.graft.lifted ? added / 2.0 : added;
}

void placeFuzzed(State& state, std::vector<Contender> fuzzed)
{
    EdgeTally all;
    for (const Contender& contender : fuzzed)
        all.add(contender.edges);
    while (!fuzzed.empty()) {
        const auto best = std::ranges::max_element(
            fuzzed, {}, [&](const Contender& each) { return worthOf(state, each); });
        Contender contender = std::move(*best);
        fuzzed.erase(best);
        if (state.harnesses.empty()) {
            lead(state, std::move(contender));
            continue;
        }
        const Fit fit = bestFit(state, contender);
        EdgeTally asSplice = state.covered;
        asSplice.add(fit.tryout.edges);
        if (state.harnesses.size() < mostHarnesses &&
            asSplice.countNew(contender.edges) >= shareThatLeads * all.size())
            lead(state, std::move(contender));
        else
            join(state, std::move(contender), fit);
    }
}

bool isCalled(const State& state, const std::string& function)
{
    return std::ranges::any_of(state.forest.all(), [&](GraftId id) {
        return state.forest[id].parts.function(function) != nullptr;
    });
}

void placeTheRest(State& state, std::vector<Contender> rest)
{
    std::vector<Fit> fits(rest.size());
    state.inParallel(rest.size(),
                     [&](std::size_t index) { fits[index] = bestFit(state, rest[index]); });

    std::vector<std::size_t> waiting(rest.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    const auto worth = [&](std::size_t index) {
        return worthOf(state, rest[index], fits[index].tryout.edges);
    };
    while (!waiting.empty()) {
        const auto best = std::ranges::max_element(waiting, {}, worth);
        const std::size_t index = *best;
        waiting.erase(best);
        const Graft& graft = rest[index].graft;
        if (graft.lifted ? worth(index) >= leastGainOfLifted
                         : worth(index) > 0 || !isCalled(state, graft.topic))
            join(state, std::move(rest[index]), fits[index]);
    }
}

} // namespace

void groupIntoHarnesses(State& state, std::vector<Contender> contenders)
{
    std::vector<Contender> fuzzed;
    std::vector<Contender> rest;
    for (Contender& contender : contenders)
        (contender.campaigns > 0 ? fuzzed : rest).push_back(std::move(contender));
    placeFuzzed(state, std::move(fuzzed));
    if (!state.harnesses.empty())
        placeTheRest(state, std::move(rest));
}

} // namespace assay::search
