#include "engine/search/vetting.h"

#include "engine/search/judge.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/search.def"

#include <algorithm>
#include <utility>

namespace assay::search {
namespace {

constexpr std::size_t movesInOneProcess = 6;
constexpr int fewRuns = 4;
constexpr int mishapsPastFindings = 8;
constexpr Seconds mostTime{0.5};

// Takes one move through its rivals, a tryout at a time.
class Hearing {
public:
    Hearing(const State& state, Move move) : m_state(state), m_move(std::move(move)) {}

    // None once it is over.
    std::optional<Candidate> next()
    {
        while (!m_vetted.winner && !m_move.rivals.empty()) {
            Graft& rival = m_move.rivals.front();
            m_plan = m_state.forest.narrow(rival);
            const auto objection = objectionTo(rival);
            if (!objection)
                return Candidate{.plan = m_plan,
                                 .runs = m_move.runs,
                                 .time = mostTime,
                                 .timeEach = Seconds(1),
                                 .mostMishaps = m_pastFindings ? mishapsPastFindings : 1};
            dismiss(objection);
        }
        return std::nullopt;
    }

    void hear(Tryout tryout)
    {
        if (tryout.refusal)
            return dismiss(tryout.refusal);
        const auto unknown = std::ranges::find_if(
            tryout.mishaps, [&](const Mishap& mishap) { return !isFinding(mishap.report); });
        if (unknown != tryout.mishaps.end())
            return rule(*unknown, tryout.runs < fewRuns);
        if (!tryout.mishaps.empty() && !std::exchange(m_pastFindings, true))
            return;
        if (tryout.runs < 2 * std::ssize(tryout.mishaps))
            return dismiss(text::searchRunsIntoFinding());
        m_vetted.winner = std::move(m_move.rivals.front());
        m_vetted.untried.assign(m_move.rivals.begin() + 1, m_move.rivals.end());
        m_vetted.tryout = std::move(tryout);
    }

    Vetted result() && { return std::move(m_vetted); }

private:
    std::optional<Message> objectionTo(const Graft& rival) const
    {
        if (m_state.lessons.contradicts(rival.assumptions))
            return text::searchContradicted();
        const GateResults results = validate(m_plan);
        if (const Violation* block = firstBlock(results))
            return text::blockedBy(block->code, block->message);
        return std::nullopt;
    }

    bool isFinding(const Report& report) const
    {
        return m_state.lessons.isKnownFinding(report) ||
               std::ranges::any_of(m_vetted.crashes, [&](const Crash& crash) {
                   return crash.ruling.cause == Cause::Content &&
                          isSameCrash(crash.mishap.report, report);
               });
    }

    void rule(const Mishap& mishap, bool cameAtOnce)
    {
        Graft& rival = m_move.rivals.front();
        const Crash& crash = m_vetted.crashes.emplace_back(
            judge(m_state,
                  {.plan = m_plan, .suspect = rival, .mishap = mishap, .cameAtOnce = cameAtOnce}));
        if (crash.ruling.cause == Cause::Content)
            std::erase(m_move.runs, mishap.run);
        if (!survives(rival, crash.ruling))
            dismiss(std::nullopt);
    }

    void dismiss(const std::optional<Message>& why)
    {
        if (!m_vetted.whyNot)
            m_vetted.whyNot = why;
        m_move.rivals.erase(m_move.rivals.begin());
        m_pastFindings = false;
    }

    const State& m_state;
    Move m_move;
    Plan m_plan;
    Vetted m_vetted;
    bool m_pastFindings = false; // a crash that is a known finding does not end the tryout
};

void hearAll(const Bench& bench, std::span<Hearing> hearings)
{
    for (;;) {
        std::vector<Hearing*> open;
        std::vector<Candidate> candidates;
        for (Hearing& hearing : hearings) {
            if (auto candidate = hearing.next()) {
                open.push_back(&hearing);
                candidates.push_back(std::move(*candidate));
            }
        }
        if (open.empty())
            return;
        std::vector<Tryout> tryouts = bench.tryOut(std::move(candidates));
        for (std::size_t index = 0; index < open.size(); ++index)
            open[index]->hear(std::move(tryouts[index]));
    }
}

} // namespace

std::vector<Vetted> vet(const State& state, std::vector<Move> moves)
{
    std::vector<Hearing> hearings;
    hearings.reserve(moves.size());
    for (Move& move : moves)
        hearings.emplace_back(state, std::move(move));
    const std::size_t groups = (hearings.size() + movesInOneProcess - 1) / movesInOneProcess;
    state.inParallel(groups, [&](std::size_t group) {
        const auto rest = std::span(hearings).subspan(group * movesInOneProcess);
        hearAll(state.bench, rest.first(std::min(rest.size(), movesInOneProcess)));
    });

    std::vector<Vetted> results;
    results.reserve(hearings.size());
    for (Hearing& hearing : hearings)
        results.push_back(std::move(hearing).result());
    return results;
}

Vetted vet(const State& state, Move move)
{
    Hearing hearing(state, std::move(move));
    hearAll(state.bench, {&hearing, 1});
    return std::move(hearing).result();
}

const Violation* firstBlock(const GateResults& results)
{
    for (const GateResult& result : results) {
        const auto& violations = result.violations();
        const auto found = std::ranges::find(violations, Severity::Block, &Violation::severity);
        if (found != violations.end())
            return &*found;
    }
    return nullptr;
}

} // namespace assay::search
