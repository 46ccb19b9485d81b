#include "engine/search/ablation.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "engine/search/judge.h"
#include "model/message/texts/search.def"

#include <algorithm>
#include <ranges>

namespace assay::search {
namespace {

// Leaving out a loop changes the later draws, so a smaller plan gets several rolls to crash in.
constexpr std::size_t rollsToReproduce = 24;
constexpr std::size_t replays = 3; // what one execution leaves behind may fell the next
constexpr int mostLostExtensions = 4;

struct Solved {
    std::optional<GraftId> culprit;
    Crash crash;
};

class Inquiry {
public:
    Inquiry(const State& state, const Incident& incident)
        : m_state(state), m_forest(state.forest), m_incident(incident), m_run(incident.mishap.run)
    {
    }

    std::optional<Solved> solve() const
    {
        const Plan plan = planOf(m_incident.grafts, m_incident.odds);
        const Tryout replay =
            m_state.bench.tryOut({.plan = plan, .runs = std::vector(replays, m_run)});
        if (replay.mishaps.empty())
            return unrepeatable(plan);
        const Mishap& mishap = replay.mishaps.front();
        if (m_state.lessons.isKnownFinding(mishap.report))
            return std::nullopt;

        const auto owner = m_forest.ownerOf(mishap.step, m_incident.grafts);
        const GraftIds chain = owner ? m_forest.chainTo(*owner) : GraftIds();
        for (const GraftId id : chain) {
            if (auto solved = charge(m_forest.chainTo(id), id))
                return solved;
        }
        const GraftIds ran = joined(chain, thoseThatRan(replay));
        if (auto solved = bisect(ran, chain))
            return solved;
        return leaveOutEach(plan, ran, mishap);
    }

private:
    Plan planOf(const GraftIds& grafts, Odds odds) const
    {
        Plan plan = m_forest.assemble(grafts, odds);
        plan.knobs.maxLength = m_state.setting.knobs.maxLength;
        return plan;
    }

    GraftIds thoseThatRan(const Tryout& replay) const
    {
        GraftIds ran;
        for (const GraftId id : m_incident.grafts) {
            const Graft& graft = m_forest[id];
            if (tallyOf(replay, graft.step).runs > 0 ||
                (!graft.parent && m_incident.odds(graft) == 1))
                ran = joined(ran, m_forest.chainTo(id));
        }
        return ran;
    }

    std::optional<Mishap> mishapOf(const Plan& plan) const
    {
        const bool isSlow = m_incident.mishap.report.harm == Harm::Exhaustion;
        Tryout tryout =
            m_state.bench.tryOut({.plan = plan,
                                  .runs = runsOver({m_run.input}, rollsToReproduce, m_run.roll),
                                  .time = Seconds(0.5),
                                  .timeEach = Seconds(isSlow ? 0.5 : 2)});
        if (tryout.mishaps.empty() || m_state.lessons.isKnownFinding(tryout.mishaps[0].report))
            return std::nullopt;
        return std::move(tryout.mishaps.front());
    }

    std::optional<Solved> charge(const GraftIds& grafts, GraftId suspect) const
    {
        const Plan plan = planOf(grafts, always);
        const std::optional<Mishap> mishap = mishapOf(plan);
        if (!mishap)
            return std::nullopt;
        const bool needsOthers = grafts.size() > m_forest.chainTo(suspect).size();
        return Solved{suspect, judge(m_state, {plan, m_forest[suspect], *mishap, needsOthers})};
    }

    // The last of the shortest list that crashes has changed something under the chain's feet.
    std::optional<Solved> bisect(const GraftIds& ran, const GraftIds& chain) const
    {
        const auto first = [&](std::size_t count) {
            return GraftIds(ran.begin(), ran.begin() + static_cast<std::ptrdiff_t>(count));
        };
        std::size_t clean = chain.size();
        std::size_t crashing = ran.size();
        if (clean == crashing || !mishapOf(planOf(ran, always)))
            return std::nullopt;
        while (crashing - clean > 1) {
            const std::size_t middle = (clean + crashing) / 2;
            (mishapOf(planOf(first(middle), always)) ? crashing : clean) = middle;
        }
        const GraftId suspect = ran[crashing - 1];
        for (const GraftIds& grafts : {m_forest.chainTo(suspect),
                                       joined(chain, m_forest.chainTo(suspect)), first(crashing)}) {
            if (auto solved = charge(grafts, suspect))
                return solved;
        }
        return std::nullopt;
    }

    // For a crash that needs some steps to be taken only now and then.
    Solved leaveOutEach(const Plan& plan, const GraftIds& ran, const Mishap& mishap) const
    {
        for (const GraftId id : std::views::reverse(ran)) {
            const GraftIds rest = m_forest.without(m_incident.grafts, id);
            if (rest.empty() || !m_forest[id].parent)
                continue;
            const Candidate smaller{planOf(rest, m_incident.odds), std::vector(replays, m_run)};
            if (m_state.bench.tryOut(smaller).mishaps.empty())
                return undecided(id, plan, mishap, text::searchNeedsAddedStep());
        }
        return undecided(std::nullopt, plan, mishap, text::searchNotRepeated());
    }

    // All there is to go by is the step, or else a function in the stack.
    std::optional<Solved> unrepeatable(const Plan& plan) const
    {
        const Mishap& mishap = m_incident.mishap;
        if (mishap.report.harm == Harm::Exhaustion)
            return std::nullopt;
        auto culprit = m_forest.ownerOf(mishap.step, m_incident.grafts);
        const std::vector<Frame> stack = m_state.bench.faultOf(mishap).stack;
        for (auto frame = stack.rbegin(); frame != stack.rend() && !culprit; ++frame) {
            const auto found = std::ranges::find_if(m_incident.grafts, [&](GraftId id) {
                const Function* function = plan.function(m_forest[id].topic);
                return function != nullptr && function->symbol == frame->function;
            });
            if (found != m_incident.grafts.end())
                culprit = *found;
        }
        // The interpreter has none of Jazzer's detectors, whose names are not those of classes.
        const bool isOfDetector = isJvm(plan.target) && !contains(mishap.report.kind, ".");
        if (isOfDetector && culprit && !m_forest[*culprit].parent &&
            !m_forest[*culprit].isIncidental)
            return std::nullopt;
        if (culprit && !m_forest[*culprit].parent && m_forest[*culprit].oneIn == 1)
            culprit.reset();
        return undecided(culprit, plan, mishap, text::searchNotRepeated());
    }

    Solved undecided(std::optional<GraftId> culprit, const Plan& plan, const Mishap& mishap,
                     Message why) const
    {
        const std::string& topic = culprit ? m_forest[*culprit].topic : plan.name;
        return {culprit, {plan, topic, mishap, {Cause::Undecided, std::move(why)}}};
    }

    const State& m_state;
    const Forest& m_forest;
    const Incident& m_incident;
    Run m_run;
};

// The same call on a like object has only been lucky so far. And an object that one extension after
// another trips over was badly made.
void removeWithItsLike(State& state, GraftId culprit)
{
    Forest& forest = state.forest;
    const Graft& wrong = forest[culprit];
    state.lessons.retract(wrong.assumptions);
    forest.remove(culprit);
    if (!wrong.parent)
        return;
    for (const GraftId id : forest.all()) {
        if (forest[id].parent && forest[id].topic == wrong.topic &&
            forest[id].siteKind == wrong.siteKind)
            forest.remove(id);
    }
    Graft& parent = forest[*wrong.parent];
    if (parent.parent && ++parent.strikes >= mostLostExtensions)
        forest.remove(*wrong.parent);
}

} // namespace

bool resolve(State& state, std::vector<Incident> incidents)
{
    std::vector<Incident> distinct;
    for (Incident& incident : incidents) {
        const Mishap& mishap = incident.mishap;
        const auto isSame = [&](const Incident& other) {
            return other.mishap.step == mishap.step &&
                   isSameCrash(other.mishap.report, mishap.report);
        };
        if (!state.lessons.isKnownFinding(mishap.report) && std::ranges::none_of(distinct, isSame))
            distinct.push_back(std::move(incident));
    }
    std::vector<std::optional<Solved>> results(distinct.size());
    state.inParallel(distinct.size(), [&](std::size_t index) {
        results[index] = Inquiry(state, distinct[index]).solve();
    });

    std::set<GraftId> changed;
    for (std::optional<Solved>& solved : results) {
        if (!solved || (solved->culprit && changed.contains(*solved->culprit)))
            continue;
        if (solved->culprit && solved->crash.ruling.cause != Cause::Content) {
            changed.insert(*solved->culprit);
            if (!survives(state.forest[*solved->culprit], solved->crash.ruling))
                removeWithItsLike(state, *solved->culprit);
        }
        state.record(std::move(solved->crash));
    }
    return !changed.empty();
}

} // namespace assay::search
