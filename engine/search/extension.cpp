#include "engine/search/extension.h"

#include "engine/ordering.h"
#include "engine/search/agenda.h"
#include "engine/search/survey.h"
#include "engine/search/vetting.h"
#include "model/message/texts/search.def"

#include <algorithm>
#include <numeric>
#include <utility>

namespace assay::search {
namespace {

constexpr std::size_t movesInWave = 48;
constexpr int mostDepth = 4;
constexpr int leastSitesOfKind = 4;
constexpr int mostSitesOfKind = 10;
constexpr int gainThatEarnsSite = 8;

// A harness that is this large takes only what adds a good deal, and then nothing.
constexpr std::size_t manyCalls = 450;
constexpr std::size_t mostCalls = 650;
constexpr int gainThatEarnsRoom = 6;

// A field may be the library's own business, so setting one has to earn its place.
constexpr int leastGainOfField = 2;

constexpr double edgesLeftWhenStifled = 0.7;
constexpr double slowdownWhenStifled = 4;

// Coarse, so that a busy machine mostly arrives at the same number.
std::size_t runsForTrial(const Tryout& survey)
{
    const Seconds each = survey.time / std::max(survey.runs, 1);
    return each > Seconds(0.004) ? 12 : each > Seconds(0.001) ? 32 : 80;
}

// Mostly runs in which the site's step succeeded, and a few in which it may not have.
std::vector<Run> runsAt(const Site& site, const Survey& survey)
{
    const std::size_t count = runsForTrial(survey.tryout);
    if (site.subject.empty())
        return spread(survey.runs, count);
    std::vector<Run> runs = spread(tallyOf(survey.tryout, site.after).succeededIn, count * 7 / 8);
    if (runs.empty())
        return {};
    for (const Run& run : spread(survey.runs, count / 8))
        runs.push_back(run);

    // Where the subject is rare, the same inputs at least give the extension other draws.
    constexpr std::uint32_t unusedRoll = 1000;
    for (const Run& run : runsOver(inputsOf(runs), count - runs.size(), unusedRoll))
        runs.push_back(run);
    return runs;
}

bool changesMainPath(const Plan& narrow, const Graft& graft, const Graft& opening)
{
    const Function* topic = narrow.function(graft.topic);
    if (topic != nullptr && (topic->role == Role::Query || topic->role == Role::Create))
        return false;
    bool seen = false;
    for (const Step* step : allSteps(narrow.body)) {
        seen = seen || step->id == graft.step;
        const Call* call = step->call();
        if (seen && call && call->destroys.empty() && defines(opening, step->id))
            return true;
    }
    return false;
}

class Growth {
public:
    explicit Growth(State& state) : m_state(state), m_forest(state.forest), m_agenda(state) {}

    void run(std::vector<Applicant> minor, const Deadline& deadline)
    {
        GraftIds fresh = newOpenings();
        do {
            openSites(fresh);
            const std::vector<Prospect> prospects = m_agenda.next(movesInWave);
            if (prospects.empty() && minor.empty())
                break;
            fresh = tryAll(prospects);
            if (!m_agenda.hasUntriedTopic()) {
                joinThoseThatAdd(m_state, std::exchange(minor, {}));
                fresh = joined(fresh, newOpenings());
            }
        } while (!deadline.passed());
        joinThoseThatAdd(m_state, std::move(minor));
    }

private:
    GraftIds newOpenings()
    {
        GraftIds found;
        for (const GraftId id : m_forest.all()) {
            if (!m_forest[id].parent && m_openings.insert(id).second) {
                m_agenda.noteKept(m_forest[id]);
                found.push_back(id);
            }
        }
        return found;
    }

    bool admits(const Site& site, const Graft& graft)
    {
        const bool isOwn = site.subject.empty() ? !graft.parent : defines(graft, site.after);
        const int limit =
            std::min(mostSitesOfKind, leastSitesOfKind + graft.gain / gainThatEarnsSite);
        return isOwn && m_sitesOfKind[site.kind] < (site.subject.empty() ? 1 : limit);
    }

    // Those of the grafts that added most go first, since they are the most unlike what there is.
    std::vector<Foothold> footholdsOf(const GraftIds& grafts)
    {
        const std::vector<Survey> surveys = survey(m_state, grafts, 0);
        std::vector<std::size_t> order(grafts.size());
        std::iota(order.begin(), order.end(), 0);
        sortStably(order, [&](std::size_t index) { return -m_forest[grafts[index]].gain; });

        std::vector<Foothold> footholds;
        for (const std::size_t index : order) {
            const Graft& graft = m_forest[grafts[index]];
            const int depth = static_cast<int>(m_forest.chainTo(grafts[index]).size());
            if (graft.removed || depth > mostDepth)
                continue;
            for (const Site& site : m_state.composer.sitesOf(m_forest.narrow(graft))) {
                std::vector<Run> runs = runsAt(site, surveys[index]);
                if (runs.empty() || !admits(site, graft))
                    continue;
                ++m_sitesOfKind[site.kind];
                footholds.push_back({grafts[index], site, depth, std::move(runs)});
            }
        }
        return footholds;
    }

    void openSites(const GraftIds& grafts)
    {
        std::vector<Foothold> footholds = footholdsOf(grafts);
        std::vector<std::vector<Rivals<Extension>>> offers(footholds.size());
        m_state.inParallel(footholds.size(), [&](std::size_t index) {
            Foothold& foothold = footholds[index];
            const Plan plan = m_forest.narrow(m_forest[foothold.graft]);
            offers[index] = m_state.composer.extensionsAt(plan, foothold.site);
            if (!offers[index].empty())
                foothold.baseline = m_state.bench.tryOut(
                    {.plan = plan, .runs = foothold.runs, .time = Seconds(0.5), .mostMishaps = 4});
        });

        for (std::size_t index = 0; index < footholds.size(); ++index) {
            Foothold& foothold = footholds[index];
            m_forest[foothold.graft].gain += m_state.covered.add(foothold.baseline.edges);
            for (const Mishap& mishap : foothold.baseline.mishaps)
                std::erase(foothold.runs, mishap.run);
            const auto shared = std::make_shared<const Foothold>(std::move(foothold));
            for (Rivals<Extension>& rivals : offers[index])
                m_agenda.add({shared, std::move(rivals)});
        }
    }

    Move moveOf(const Prospect& prospect) const
    {
        const Foothold& foothold = *prospect.foothold;
        const Graft& parent = m_forest[foothold.graft];
        const Ids taken = idsOf(m_forest.narrow(parent));
        const std::uint32_t salt =
            saltFrom(parent.salt + m_movesMade, foothold.site.subject + prospect.topic());
        Move move{.runs = foothold.runs};
        for (const Extension& extension : prospect.rivals) {
            Ids ids = taken;
            move.rivals.push_back(graftOf(extension, foothold.graft, foothold.site, salt));
            makeIdsFresh(move.rivals.back(), ids);
        }
        return move;
    }

    GraftIds tryAll(const std::vector<Prospect>& prospects)
    {
        std::vector<Move> moves;
        for (const Prospect& prospect : prospects) {
            moves.push_back(moveOf(prospect));
            ++m_movesMade;
        }
        std::vector<Vetted> results = vet(m_state, std::move(moves));
        GraftIds kept;
        for (std::size_t index = 0; index < results.size(); ++index) {
            if (const auto id = enter(prospects[index], std::move(results[index])))
                kept.push_back(*id);
        }
        return kept;
    }

    bool hasRoomFor(const Graft& graft, int gain) const
    {
        std::size_t calls = 0;
        for (const GraftId id : m_forest.ofHarness(m_forest.openingOf(graft).harness))
            calls += m_forest[id].parts.calls().size();
        return calls < (gain >= gainThatEarnsRoom ? mostCalls : manyCalls);
    }

    std::optional<GraftId> enter(const Prospect& prospect, Vetted vetted)
    {
        const std::string& topic = prospect.topic();
        const bool foundBug = std::ranges::any_of(vetted.crashes, [](const Crash& crash) {
            return crash.ruling.cause == Cause::Content;
        });
        for (Crash& crash : vetted.crashes)
            m_state.record(std::move(crash));
        if (!vetted.winner && vetted.whyNot)
            m_state.note(text::searchNotTried(topic, *vetted.whyNot));

        const StepTally tally =
            vetted.winner ? topicTally(*vetted.winner, vetted.tryout) : StepTally();
        const int gain = m_state.covered.countNew(vetted.tryout.edges);
        if (tally.successes > 0)
            m_state.lessons.confirm(vetted.winner->assumptions);
        const bool adds = prospect.setsField()
                              ? gain >= leastGainOfField
                              : gain > 0 || (tally.runs > 0 && !m_agenda.isUsed(topic));
        if (!vetted.winner || !(foundBug || (adds && hasRoomFor(*vetted.winner, gain)))) {
            m_agenda.noteFruitless(topic);
            return std::nullopt;
        }
        return keep(std::move(*vetted.winner), vetted.tryout, *prospect.foothold);
    }

    GraftId keep(Graft graft, const Tryout& tryout, const Foothold& foothold)
    {
        const Tryout& baseline = foothold.baseline;
        const Seconds ownTime = tallyOf(tryout, graft.step).time;
        graft.gain = m_state.covered.add(tryout.edges);
        graft.cost = ownTime / std::max(tryout.runs, 1);
        graft.configures =
            !foothold.site.subject.empty() &&
            changesMainPath(m_forest.narrow(graft), graft, m_forest.openingOf(graft));
        graft.stifles =
            static_cast<double>(tryout.edges.size()) <
                edgesLeftWhenStifled * static_cast<double>(baseline.edges.size()) ||
            (graft.configures && tryout.time - ownTime > baseline.time * slowdownWhenStifled);
        m_agenda.noteKept(graft);
        m_state.note(text::searchKept(graft.topic, m_forest[foothold.graft].topic, graft.gain));
        return m_forest.add(std::move(graft));
    }

    State& m_state;
    Forest& m_forest;
    Agenda m_agenda;
    std::set<GraftId> m_openings;
    std::map<std::string, int> m_sitesOfKind;
    std::uint32_t m_movesMade = 0;
};

} // namespace

void extendForest(State& state, std::vector<Applicant> minor, const Deadline& deadline)
{
    Growth(state).run(std::move(minor), deadline);
}

} // namespace assay::search
