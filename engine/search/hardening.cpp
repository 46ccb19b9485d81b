#include "engine/search/hardening.h"

#include "engine/search/ablation.h"
#include "engine/search/corpus.h"
#include "engine/search/odds.h"
#include "engine/search/survey.h"
#include "engine/search/vetting.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/search.def"

#include <algorithm>
#include <cmath>

namespace assay::search {
namespace {

constexpr double stressRunsInSecond = 10000;
constexpr std::uint32_t rollsInRound = 100000;
constexpr int mishapsInStress = 8;
constexpr double leastCorpus = 100;
constexpr double mostCorpus = 1500;
constexpr Seconds timeToLoadCorpus{1};
constexpr std::size_t graftsInSurvey = 32;
constexpr int roundsBeforeSecondSurvey = 2;
constexpr int mostCleanRounds = 24;
constexpr std::size_t graftsForEachCleanRound = 6;

bool isBlocked(const Forest& forest, std::span<const GraftId> grafts)
{
    return assay::isBlocked(validate(forest.assemble({grafts.begin(), grafts.end()}, boosted)));
}

// Each graft passed on its own, so a block comes from two that do not go together.
GraftId firstToBlock(const Forest& forest, const GraftIds& grafts)
{
    std::size_t passing = 0;
    std::size_t blocked = grafts.size();
    while (blocked - passing > 1) {
        const std::size_t middle = (passing + blocked) / 2;
        (isBlocked(forest, std::span(grafts).first(middle)) ? blocked : passing) = middle;
    }
    return grafts[blocked - 1];
}

// A fuzzer runs all of its corpus before it looks at the clock.
std::size_t corpusThatFits(const Harness& harness)
{
    const double fitting = timeToLoadCorpus / std::max(harness.timeEach, Seconds(1e-6));
    return static_cast<std::size_t>(std::clamp(fitting, leastCorpus, mostCorpus));
}

// One harness's part in a round: many draws over its corpus, and a campaign.
struct Ordeal {
    std::size_t harness = 0;
    GraftIds grafts;
    Odds campaignOdds = asShipped;
    Tryout stress;
    Fuzzed campaign;
};

void stress(const State& state, Ordeal& ordeal, int round, Seconds time)
{
    const InputIds inputs = joined(state.trivial, state.harnesses[ordeal.harness].corpus);
    const auto count = static_cast<std::size_t>(state.slot().count() * stressRunsInSecond);
    ordeal.stress = state.bench.tryOut(
        {.plan = state.planOf(ordeal.harness, boosted),
         .runs = runsOver(spread(inputs, count), count, rollsInRound * (round + 1)),
         .time = time,
         .timeEach = Seconds(1),
         .mostMishaps = mishapsInStress});
}

void fuzz(const State& state, Ordeal& ordeal, int round, Seconds time)
{
    const Plan plan = state.planOf(ordeal.harness, ordeal.campaignOdds);
    FuzzRequest request = state.campaign(plan, state.harnesses[ordeal.harness].corpus, round);
    request.time = time;
    request.mostExecutions *= 2;
    ordeal.campaign = state.bench.fuzz(plan, request);
}

std::vector<Ordeal> ordealsFor(const State& state, int round)
{
    std::vector<Ordeal> ordeals;
    for (std::size_t harness = 0; harness < state.harnesses.size(); ++harness) {
        if (GraftIds grafts = state.forest.ofHarness(harness); !grafts.empty())
            ordeals.push_back({harness, std::move(grafts), round % 2 == 0 ? asShipped : boosted});
    }
    return ordeals;
}

// True if it changed nothing. A brief round has no campaign, which would only meet the same
// crashes.
bool runRound(State& state, int round, bool isBrief, const Deadline& deadline)
{
    std::vector<Ordeal> ordeals = ordealsFor(state, round);
    const std::size_t tasks = (isBrief ? 1 : 2) * ordeals.size();
    const auto turns = std::ceil(static_cast<double>(tasks) / state.setting.workers);
    const Seconds longest = isBrief ? state.slot() / 5 : state.slot();
    const Seconds time = std::max(std::min(longest, deadline.left() / turns), Seconds(0.3));
    state.inParallel(tasks, [&](std::size_t task) {
        (task < ordeals.size() ? stress : fuzz)(state, ordeals[task % ordeals.size()], round, time);
    });

    std::vector<Incident> incidents;
    for (Ordeal& ordeal : ordeals) {
        measureCosts(state.forest, ordeal.grafts, ordeal.stress);
        state.harnesses[ordeal.harness].timeEach =
            ordeal.stress.time / std::max(ordeal.stress.runs, 1);
        for (Mishap& mishap : ordeal.stress.mishaps)
            incidents.push_back({ordeal.grafts, boosted, std::move(mishap)});
        if (isBrief)
            continue;
        state.harnesses[ordeal.harness].corpus =
            spread(ordeal.campaign.corpus, corpusThatFits(state.harnesses[ordeal.harness]));
        for (const Mishap& mishap : ordeal.campaign.mishaps)
            incidents.push_back({ordeal.grafts, ordeal.campaignOdds, mishap});
        state.note(text::searchRound(ordeal.harness + 1, ordeal.grafts.size(),
                                     ordeal.campaign.edges, ordeal.stress.runs));
    }
    return !resolve(state, std::move(incidents));
}

// The corpus has grown since the grafts were tried: some now add more, and some now crash.
void surveyAgain(State& state, const Deadline& deadline)
{
    GraftIds openings = state.forest.all();
    std::erase_if(openings, [&](GraftId id) { return state.forest[id].parent.has_value(); });
    std::vector<std::optional<Distilled>> distilled(openings.size());
    const Deadline forOpenings = deadline.share(0.4);
    state.inParallel(openings.size(), [&](std::size_t index) {
        const Graft& graft = state.forest[openings[index]];
        if (!forOpenings.passed())
            distilled[index] = distil(state, state.forest.narrow(graft),
                                      joined(graft.inputs, state.harnesses[graft.harness].corpus));
    });
    for (std::size_t index = 0; index < openings.size(); ++index) {
        if (!distilled[index])
            continue;
        Graft& graft = state.forest[openings[index]];
        graft.inputs = std::move(distilled[index]->inputs);
        graft.gain += state.covered.add(distilled[index]->edges);
    }

    const GraftIds all = state.forest.all();
    for (std::size_t next = 0; next < all.size() && !deadline.passed();) {
        GraftIds some;
        for (; next < all.size() && some.size() < graftsInSurvey; ++next) {
            if (!state.forest[all[next]].removed)
                some.push_back(all[next]);
        }
        survey(state, some, rollsInRound / 2);
    }
}

void settleAll(State& state)
{
    for (std::size_t harness = 0; harness < state.harnesses.size(); ++harness)
        settle(state, harness);
}

} // namespace

void settle(State& state, std::size_t harness)
{
    Forest& forest = state.forest;
    for (const GraftId id : forest.ofHarness(harness)) {
        if ((forest[id].parent || forest[id].isIncidental) && state.distrusts(forest[id].topic))
            forest.remove(id);
    }
    for (GraftIds grafts; !(grafts = forest.ofHarness(harness)).empty();) {
        setOdds(forest, grafts);
        const Plan plan = state.planOf(harness, asShipped);
        const GateResults results = validate(plan);
        const Violation* block = firstBlock(results);
        if (block == nullptr)
            return;
        // A call that ran clean refutes a fact that was confirmed later and now blocks it.
        const Step* step = plan.step(block->place.id);
        if (step && step->call() && state.lessons.forget(step->call()->function))
            continue;
        const auto owner = forest.ownerOf(block->place.id, grafts);
        const GraftId culprit =
            owner && forest[*owner].parent ? *owner : firstToBlock(forest, grafts);
        state.note(text::searchTakenOut(forest[culprit].topic,
                                        text::blockedBy(block->code, block->message)));
        forest.remove(culprit);
    }
}

void harden(State& state, const Deadline& deadline)
{
    settleAll(state);
    const std::size_t size = state.forest.all().size();
    const int cleanRoundsNeeded =
        std::min(mostCleanRounds, 2 + static_cast<int>(size / graftsForEachCleanRound));
    int cleanRounds = 0;
    int fullRounds = 0;
    for (int round = 0; cleanRounds <= cleanRoundsNeeded && !state.forest.all().empty() &&
                        (round == 0 || !deadline.passed());
         ++round) {
        const bool isBrief = cleanRounds == 0;
        cleanRounds = runRound(state, round, isBrief, deadline) ? cleanRounds + 1 : 0;
        if (!isBrief && ++fullRounds == roundsBeforeSecondSurvey)
            surveyAgain(state, deadline.share(0.35));
        settleAll(state);
    }
}

} // namespace assay::search
