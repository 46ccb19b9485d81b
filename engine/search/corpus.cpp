#include "engine/search/corpus.h"

#include "engine/ordering.h"
#include "engine/seeds/encoded_seeds.h"

#include <algorithm>

namespace assay::search {
namespace {

constexpr std::size_t mostInputs = 2000;
constexpr std::size_t leastRuns = 64;
constexpr std::size_t leastInputs = 24; // where few inputs add edges, others still add variety
constexpr int mostMishaps = 8;
constexpr std::array<std::uint64_t, 4> usualLimits{4096, 16384, 65536, 262144};
constexpr std::size_t mostEncoders = 2; // each costs a compile
constexpr std::size_t inputsToEncode = 32;
constexpr double edgesToKeep = 0.995;

Candidate candidateOver(const State& state, const Plan& plan, const InputIds& inputs)
{
    return {.plan = plan,
            .runs = runsOver(inputs, std::max(inputs.size(), leastRuns)),
            .time = std::max(state.slot() / 3, Seconds(0.5)),
            .timeEach = Seconds(1),
            .mostMishaps = mostMishaps};
}

InputIds shortestFirst(const State& state, InputIds inputs)
{
    sortStably(inputs, [&](std::size_t id) { return state.bench.input(id).size(); });
    return inputs;
}

} // namespace

Distilled distil(const State& state, const Plan& plan, InputIds inputs)
{
    inputs = noLongerThan(state, std::move(inputs), plan.knobs.maxLength);
    inputs = shortestFirst(state, spread(inputs, mostInputs));
    const std::vector<Tryout> tryouts =
        state.bench.tryOut({candidateOver(state, plan, InputIds(inputs.rbegin(), inputs.rend())),
                            candidateOver(state, plan, inputs)});

    Distilled distilled{joined(inputsOf(tryouts[0].finders), inputsOf(tryouts[1].finders))};
    if (distilled.inputs.size() < leastInputs)
        distilled.inputs = joined(distilled.inputs, spread(inputs, leastInputs));
    for (const Tryout& tryout : tryouts) {
        for (const Mishap& mishap : tryout.mishaps)
            std::erase(distilled.inputs, mishap.run.input);
    }
    std::ranges::set_union(tryouts[0].edges, tryouts[1].edges, std::back_inserter(distilled.edges));
    distilled.timeEach = tryouts[1].time / std::max(tryouts[1].runs, 1);
    return distilled;
}

std::uint64_t maxLengthFor(const State& state, const Plan& plan, const InputIds& inputs)
{
    const InputIds admitted =
        shortestFirst(state, noLongerThan(state, inputs, plan.knobs.maxLength));
    const auto fitting = [&](std::uint64_t limit) { return noLongerThan(state, admitted, limit); };
    if (fitting(usualLimits.front()).size() == admitted.size())
        return plan.knobs.maxLength;

    // Each gets as many runs, or more draws alone would favour the longer lists.
    const auto edgesWith = [&](const InputIds& some) {
        Candidate candidate = candidateOver(state, plan, some);
        candidate.runs = runsOver(some, std::max(admitted.size(), leastRuns));
        candidate.time = std::max(state.slot(), candidate.time);
        return static_cast<double>(state.bench.tryOut(std::move(candidate)).edges.size());
    };
    const double needed = edgesToKeep * edgesWith(admitted);
    for (const std::uint64_t limit : usualLimits) {
        const InputIds some = fitting(limit);
        if (some.size() == admitted.size())
            break;
        if (!some.empty() && edgesWith(some) >= needed)
            return limit;
    }
    return plan.knobs.maxLength;
}

void addEncodedSeeds(State& state, const BuiltLibrary& library, const Backends& backends)
{
    const Forest& forest = state.forest;
    GraftIds encoders = forest.all();
    std::erase_if(encoders,
                  [&](GraftId id) { return !readsBackWhatItWrote(forest.narrow(forest[id])); });
    sortStably(encoders, [&](GraftId id) { return -forest[id].gain; });
    encoders.resize(std::min(encoders.size(), mostEncoders));

    std::vector<std::vector<std::string>> encoded(encoders.size());
    state.inParallel(encoders.size(), [&](std::size_t index) {
        const Graft& graft = forest[encoders[index]];
        const InputIds inputs = spread(forest.openingOf(graft).inputs, inputsToEncode);
        try {
            encoded[index] = encodedSeeds(forest.narrow(graft), library, state.bench.inputs(inputs),
                                          backends, state.job.stop);
        } catch (const Error& failure) {
            state.note(failure.message());
        }
    });
    for (const std::vector<std::string>& seeds : encoded) {
        for (Harness& harness : state.harnesses)
            harness.corpus = joined(
                harness.corpus, noLongerThan(state, state.bench.keep(seeds), harness.maxLength));
    }
}

InputIds noLongerThan(const State& state, InputIds inputs, std::uint64_t maxLength)
{
    std::erase_if(inputs, [&](std::size_t id) {
        return maxLength != 0 && state.bench.input(id).size() > maxLength;
    });
    return inputs;
}

} // namespace assay::search
