#include "engine/search/openings.h"

#include "engine/seeds/dictionary.h"
#include "model/message/texts/search.def"

#include <algorithm>

namespace assay::search {
namespace {

constexpr std::size_t openingsInWave = 24;
constexpr std::size_t composedForEachLifted = 2;
constexpr std::size_t probeRuns = 64;
constexpr std::size_t seedsInProbe = 20;
constexpr double meritOfLifted = 0.6;
constexpr double meritOfFiles = 0.7; // each execution waits for the file system
constexpr double costOfCall = 0.3;
constexpr std::ptrdiff_t callsThatCount = 5;

Opening liftedOpening(const Plan& plan)
{
    const Step* entry = plan.entryCall();
    return {plan, entry ? entry->call()->function : plan.name};
}

} // namespace

double Contender::merit() const
{
    const auto calls = std::ranges::count_if(
        graft.parts.calls(), [](const Step* step) { return step->call()->destroys.empty(); });
    const double length = static_cast<double>(std::min(calls, callsThatCount));
    const bool usesFiles = std::ranges::any_of(graft.parts.scratch, [](const Scratch& scratch) {
        return scratch.kind == ScratchKind::Path || scratch.kind == ScratchKind::Descriptor;
    });
    return (graft.lifted ? meritOfLifted : 1) * (usesFiles ? meritOfFiles : 1) /
           (1 + costOfCall * length);
}

InputIds seedsFor(const State& state, const Graft& graft, std::size_t ofEach)
{
    const InputIds precedents =
        state.bench.keep(precedentInputs(graft.parts, state.setting.library));
    const InputIds guesses = joined(spread(precedents, ofEach), spread(state.mined, ofEach));
    const InputIds samples = joined(spread(state.valid, ofEach), state.written);
    return joined(joined(samples, guesses), state.trivial);
}

Move probeOf(const State& state, Rivals<Graft> rivals)
{
    const InputIds inputs = seedsFor(state, rivals.front(), seedsInProbe);
    return {std::move(rivals), runsOver(inputs, std::max(probeRuns, inputs.size()))};
}

std::vector<Rivals<Graft>> openingsOf(const Setting& setting, const Composer& composer)
{
    std::vector<Rivals<Graft>> all;
    const auto add = [&](const Rivals<Opening>& rivals, bool lifted) {
        Rivals<Graft>& grafts = all.emplace_back();
        for (const Opening& opening : rivals) {
            const auto seed = static_cast<std::uint32_t>(setting.seed + all.size());
            Graft& graft = grafts.emplace_back(graftOf(opening, saltFrom(seed, opening.entry)));
            graft.lifted = lifted;
            graft.parts.knobs = setting.knobs;
            graft.parts.knobs.minLength = opening.plan.knobs.minLength;
            if (!setting.platforms.empty())
                graft.parts.platforms = setting.platforms;
        }
    };
    const std::vector<Rivals<Opening>> composed = composer.openings();
    const std::vector<Plan>& lifted = setting.library.lifted;
    for (std::size_t index = 0; index < composed.size() + lifted.size() * composedForEachLifted;
         ++index) {
        if (index < composed.size())
            add(composed[index], false);
        const std::size_t turn = index / composedForEachLifted;
        if (index % composedForEachLifted == 0 && turn < lifted.size() && !lifted[turn].appEntry)
            add({liftedOpening(lifted[turn])}, true);
    }
    std::erase_if(all, [](const Rivals<Graft>& rivals) { return rivals.empty(); });
    return all;
}

std::vector<Contender> probeOpenings(State& state, std::vector<Rivals<Graft>> openings,
                                     const Deadline& deadline)
{
    std::vector<Contender> contenders;
    for (std::size_t next = 0;
         next < openings.size() && (contenders.empty() || !deadline.passed());) {
        std::vector<Move> moves;
        std::vector<std::string> names;
        for (; next < openings.size() && moves.size() < openingsInWave; ++next) {
            names.push_back(openings[next].front().parts.name);
            moves.push_back(probeOf(state, std::move(openings[next])));
        }
        std::vector<Vetted> results = vet(state, std::move(moves));
        for (std::size_t index = 0; index < results.size(); ++index) {
            Vetted& vetted = results[index];
            for (Crash& crash : vetted.crashes)
                state.record(std::move(crash));
            if (!vetted.winner) {
                if (vetted.whyNot)
                    state.note(text::searchNotTried(names[index], *vetted.whyNot));
                continue;
            }
            if (topicTally(*vetted.winner, vetted.tryout).successes > 0)
                state.lessons.confirm(vetted.winner->assumptions);
            state.note(text::searchOpeningRuns(names[index], vetted.tryout.edges.size()));
            vetted.winner->inputs = inputsOf(vetted.tryout.finders);
            contenders.push_back({std::move(*vetted.winner), std::move(vetted.untried),
                                  std::move(vetted.tryout.edges)});
        }
    }
    return contenders;
}

} // namespace assay::search
