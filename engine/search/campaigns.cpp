#include "engine/search/campaigns.h"

#include "engine/search/corpus.h"
#include "engine/search/judge.h"
#include "model/message/texts/search.def"

#include <algorithm>

namespace assay::search {
namespace {

constexpr std::size_t mostSeeds = 600;
constexpr std::size_t campaignsInWave = 2;
constexpr int mostWaves = 12;
constexpr int mostRestarts = 3;
constexpr double edgesInStatement = 0.08; // that a short campaign finds, of code that is in reach
constexpr double leastPromise = 0.01;     // of the edges that are known

struct Grown {
    std::optional<Contender> contender;
    std::vector<Crash> crashes;
};

// False if no reading of it is left.
bool outlives(const State& state, Contender& contender, const Run& run, std::vector<Crash>& crashes)
{
    const Plan plan = state.forest.narrow(contender.graft);
    const Tryout replay = state.bench.tryOut({.plan = plan, .runs = {run}});
    if (replay.mishaps.empty() || state.lessons.isKnownFinding(replay.mishaps.front().report))
        return true;
    crashes.push_back(judge(state, {plan, contender.graft, replay.mishaps.front()}));
    if (survives(contender.graft, crashes.back().ruling))
        return true;
    if (contender.untried.empty())
        return false;

    Move move = probeOf(state, std::move(contender.untried));
    move.runs.push_back(run);
    Vetted vetted = vet(state, std::move(move));
    std::ranges::move(vetted.crashes, std::back_inserter(crashes));
    if (!vetted.winner)
        return false;
    contender.graft = std::move(*vetted.winner);
    contender.untried = std::move(vetted.untried);
    return true;
}

Grown grow(const State& state, Contender contender, const InputIds& fromOthers)
{
    const auto plan = [&] { return state.forest.narrow(contender.graft); };
    InputIds corpus = contender.graft.inputs;
    if (contender.campaigns == 0) {
        corpus = joined(seedsFor(state, contender.graft, mostSeeds), fromOthers);
        contender.graft.parts.knobs.maxLength = maxLengthFor(state, plan(), corpus);
        corpus = distil(state, plan(), corpus).inputs;
    }

    Grown grown;
    Seconds spent{};
    for (int start = 0; start <= mostRestarts && spent < state.slot() * 0.8; ++start) {
        const std::uint32_t salt =
            saltFrom(contender.graft.salt + start, std::to_string(contender.campaigns));
        FuzzRequest request = state.campaign(plan(), corpus, salt);
        request.time -= spent;
        const Fuzzed fuzzed = state.bench.fuzz(plan(), request);
        corpus = fuzzed.corpus;
        spent += fuzzed.elapsed;
        if (fuzzed.mishaps.empty())
            break;
        for (const Mishap& mishap : fuzzed.mishaps) {
            if (!outlives(state, contender, mishap.run, grown.crashes))
                return grown;
        }
    }
    Distilled distilled = distil(state, plan(), corpus);
    contender.graft.inputs = std::move(distilled.inputs);
    contender.graft.cost = distilled.timeEach;
    contender.edges = std::move(distilled.edges);
    ++contender.campaigns;
    grown.contender = std::move(contender);
    return grown;
}

// Says who gets the next campaigns.
class Turns {
public:
    explicit Turns(const Setting& setting)
        : m_reach(setting.library), m_firstsLeft(setting.mostCampaigns)
    {
    }

    std::vector<std::size_t> next(const std::vector<Contender>& contenders)
    {
        std::vector<std::size_t> chosen;
        EdgeTally expected = m_known;
        while (chosen.size() < campaignsInWave) {
            std::optional<std::size_t> best;
            double highest = leastPromise * m_known.size();
            for (std::size_t index = 0; index < contenders.size(); ++index) {
                const double worth = promise(contenders[index], expected);
                if (worth > highest && std::ranges::count(chosen, index) == 0) {
                    best = index;
                    highest = worth;
                }
            }
            if (!best)
                break;
            chosen.push_back(*best);
            m_firstsLeft -= contenders[*best].campaigns == 0 ? 1 : 0;
            m_reach.visit(contenders[*best].graft.parts);
            expected.add(contenders[*best].edges);
        }
        return chosen;
    }

    int enter(const Edges& edges) { return m_known.add(edges); }

    // For when one has proved wrong: its code is as good as unvisited again.
    void recount(const std::vector<Contender>& contenders)
    {
        m_reach.clear();
        for (const Contender& contender : contenders) {
            if (contender.campaigns > 0)
                m_reach.visit(contender.graft.parts);
        }
    }

private:
    double promise(const Contender& contender, const EdgeTally& expected) const
    {
        if (contender.campaigns > 0)
            return contender.lastGrowth * contender.merit() / 3;
        if (m_firstsLeft <= 0)
            return 0;
        const double worth = expected.countNew(contender.edges) +
                             edgesInStatement * m_reach.unvisited(contender.graft.parts);
        return worth * contender.merit();
    }

    ReachTally m_reach;
    EdgeTally m_known;
    int m_firstsLeft;
};

InputIds corporaOf(const std::vector<Contender>& contenders)
{
    InputIds inputs;
    for (const Contender& contender : contenders) {
        if (contender.campaigns > 0)
            inputs = joined(inputs, contender.graft.inputs);
    }
    return inputs;
}

} // namespace

void growCorpora(State& state, std::vector<Contender>& contenders, const Deadline& deadline)
{
    Turns turns(state.setting);
    const auto hasRun = [&] { return std::ranges::any_of(contenders, &Contender::campaigns); };
    for (int wave = 0; !hasRun() || (wave < mostWaves && !deadline.passed()); ++wave) {
        const std::vector<std::size_t> chosen = turns.next(contenders);
        if (chosen.empty())
            break;
        const InputIds fromOthers = corporaOf(contenders);
        std::vector<Grown> results(chosen.size());
        state.inParallel(chosen.size(), [&](std::size_t index) {
            results[index] = grow(state, contenders[chosen[index]], fromOthers);
        });

        for (std::size_t index = 0; index < chosen.size(); ++index) {
            Contender& contender = contenders[chosen[index]];
            for (Crash& crash : results[index].crashes)
                state.record(std::move(crash));
            auto& grown = results[index].contender;
            if (!grown || grown->untried.size() != contender.untried.size())
                state.lessons.retract(contender.graft.assumptions);
            contender.graft.removed = !grown;
            if (!grown)
                continue;
            EdgeTally before;
            before.add(contender.edges);
            contender = std::move(*grown);
            contender.lastGrowth =
                std::min(before.countNew(contender.edges), turns.enter(contender.edges));
            state.note(text::searchOpeningGrew(contender.graft.parts.name, contender.edges.size(),
                                               contender.lastGrowth));
        }
        std::erase_if(contenders, [](const Contender& each) { return each.graft.removed; });
        turns.recount(contenders);
    }
}

} // namespace assay::search
