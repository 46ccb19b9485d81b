#include "engine/search/own_inputs.h"

#include "model/message/texts/java_producers.def"

#include <algorithm>

namespace assay::search {
namespace {

constexpr std::size_t seedsOfWriter = 4;
constexpr std::size_t runsOfWriter = 6;
constexpr std::size_t inputsTriedForAcceptance = 200;
constexpr std::size_t acceptedOfHarness = 8;

// One that repeats itself gives a compressor something to do.
std::vector<std::string> textsToWrite()
{
    std::string repetitive;
    for (int line = 0; line < 12; ++line)
        repetitive += "one two three " + std::to_string(line * line) + "\n";
    return {"one two", repetitive};
}

// The first call and the last of the main path, which a refusal anywhere between would skip.
InputIds acceptedBy(const State& state, const Graft& opening, const InputIds& corpus)
{
    const Plan plan = state.forest.narrow(opening);
    const InputIds inputs = spread(corpus, inputsTriedForAcceptance);
    const Tryout tryout = state.bench.tryOut(
        {.plan = plan, .runs = runsOver(inputs, inputs.size()), .mostMishaps = 8});
    InputIds accepted = inputs;
    std::vector<const Step*> calls = plan.calls();
    std::erase_if(calls, [](const Step* step) { return !step->call()->destroys.empty(); });
    for (const Step* step : {plan.entryCall(), calls.back()}) {
        const InputIds passed = step ? inputsOf(tallyOf(tryout, step->id).succeededIn) : inputs;
        std::erase_if(accepted,
                      [&](std::size_t id) { return std::ranges::count(passed, id) == 0; });
    }
    std::erase_if(accepted,
                  [&](std::size_t id) { return std::ranges::count(state.trivial, id) > 0; });
    return spread(accepted, acceptedOfHarness);
}

} // namespace

InputIds writtenSeeds(const State& state, const std::vector<Rivals<Graft>>& openings)
{
    std::vector<const Graft*> writers;
    for (const Rivals<Graft>& rivals : openings) {
        if (!rivals.back().writes.empty())
            writers.push_back(&rivals.back());
    }
    const InputIds texts = state.bench.keep(textsToWrite());
    std::vector<std::vector<std::string>> written(writers.size());
    state.inParallel(writers.size(), [&](std::size_t index) {
        written[index] = state.bench
                             .tryOut({.plan = writers[index]->parts,
                                      .runs = runsOver(texts, runsOfWriter),
                                      .time = Seconds(0.2),
                                      .tapped = writers[index]->writes})
                             .written;
    });
    InputIds seeds;
    for (std::size_t index = 0; index < writers.size(); ++index) {
        std::vector<std::string>& some = written[index];
        some.resize(std::min(some.size(), seedsOfWriter));
        state.note(text::searchWroteSeeds(writers[index]->parts.name, some.size()));
        seeds = joined(seeds, state.bench.keep(some));
    }
    return seeds;
}

InputIds acceptedInputs(const State& state)
{
    InputIds accepted;
    for (std::size_t index = 0; index < state.harnesses.size(); ++index) {
        const GraftIds grafts = state.forest.ofHarness(index);
        if (!grafts.empty())
            accepted =
                joined(accepted, acceptedBy(state, state.forest[grafts.front()],
                                            joined(state.written, state.harnesses[index].corpus)));
    }
    // What one reader accepts may show a known defect of another, and is then no valid input.
    for (std::size_t index = 0; index < state.harnesses.size(); ++index) {
        if (state.forest.ofHarness(index).empty())
            continue;
        const Tryout tryout =
            state.bench.tryOut({.plan = state.planOf(index, asShipped),
                                .runs = runsOver(accepted, accepted.size()),
                                .mostMishaps = static_cast<int>(accepted.size())});
        for (const Mishap& mishap : tryout.mishaps) {
            if (state.lessons.isKnownFinding(mishap.report))
                std::erase(accepted, mishap.run.input);
        }
    }
    return accepted;
}

} // namespace assay::search
