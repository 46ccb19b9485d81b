#include "engine/patch/hunter.h"

#include "engine/ordering.h"
#include "engine/patch/variants.h"
#include "engine/run/knobs_in_force.h"
#include "engine/search/bench.h"
#include "engine/seeds/dictionary.h"
#include "model/append.h"

#include <algorithm>

namespace assay::patch {
namespace {

constexpr std::size_t triggersShared = 12;
constexpr std::size_t triggersInRound = 32;

constexpr std::size_t mostInputsTracked = 3000;
constexpr std::size_t mostKeptUntracked = 100;
constexpr std::size_t shortInput = 48;
constexpr std::size_t roomToGrow = 128;
constexpr std::size_t framesInSignature = 6;
constexpr int comparisonsOfOneCrash = 24;
constexpr int comparisonsOfOneHang = 2;
constexpr int leaksBeforeIgnoring = 3;
constexpr Seconds shortestRound{0.1};

// Short inputs run fast, and end where a parser does not expect it. 0 leaves it to the fuzzer.
constexpr std::array<std::uint64_t, 5> lengthsInTurn{48, 0, 48, 512, fuzzersOwnMaxLength};

Seconds leftOf(const Deadline& deadline)
{
    return deadline.left().value_or(Seconds(0));
}

bool isAboutLeak(const Ledger& ledger)
{
    return std::ranges::count(ledger.targets(), FaultClass::Leak, &CrashRecord::faultClass) > 0;
}

} // namespace

Hunter::Hunter(const TestStand& stand, TwinHarness& twin)
    : m_stand(stand),
      m_twin(twin),
      m_dictionary(dictionaryFor(twin.candidate().plan, stand.library, stand.rig.mined()))
{
    for (const Inputs& inputs :
         {stand.rig.validInputs(), stand.rig.mined().seeds,
          precedentInputs(twin.candidate().plan, stand.library), twin.candidate().inputs})
        m_corpus.insert(inputs.begin(), inputs.end());
}

// The patched code comes first. Its new check is a branch that the fuzzer works to take, and an
// input that takes it is one that the unpatched code is likely to fail on.
void Hunter::seekTrigger(Seconds time, const std::stop_token& stop)
{
    const Enough enough = [&] { return m_stand.ledger.standingOf(m_twin.attempt()).triggers; };
    tryKnownInputs(stop);
    const int turn = m_turns++;
    const auto longestIn = [](int turn) { return lengthsInTurn.at(turn % lengthsInTurn.size()); };
    fuzz({Side::After, time / 2, harmless(Side::After), turn % 2 == 0, longestIn(turn)}, enough,
         stop);
    fuzz({Side::Before, time / 2, harmless(Side::Before), turn % 2 == 1, longestIn(turn + 1)},
         enough, stop);
}

void Hunter::seekSibling(Seconds time, const std::stop_token& stop)
{
    const Enough enough = [&] { return m_stand.ledger.isSettled(); };
    tryKnownInputs(stop);
    const int turn = m_turns++;
    tryVariants(time, enough, stop);
    fuzz(aroundTriggers(time / 2, turn), enough, stop);
    m_hasSoughtSiblings = true;
    fuzz({Side::After, time / 2, harmless(Side::After), turn % 2 == 0}, enough, stop);
    // Other ways to the old fault are other places to start from.
    if (turn % 3 == 2)
        fuzz({Side::Before, time / 4, harmless(Side::Before)}, enough, stop);
}

std::optional<FuzzingEffort> Hunter::effort(Side side) const
{
    const std::scoped_lock lock(m_mutex);
    return m_effort[side];
}

void Hunter::tryKnownInputs(const std::stop_token& stop)
{
    Inputs known = m_stand.ledger.triggers(std::nullopt, triggersShared);
    if (m_stand.reproducer)
        known.insert(known.begin(), *m_stand.reproducer);
    for (const std::string& input : known) {
        std::unique_lock lock(m_mutex);
        m_corpus.insert(input);
        if (!m_tried.insert(input).second)
            continue;
        lock.unlock();
        const Deadline clock(std::nullopt, stop);
        m_twin.compare(input, stop);
        if (clock.spent() > Seconds(secondsForInput)) // the rest may hang as well
            return;
    }
}

void Hunter::makeVariants(Seconds time, const std::stop_token& stop)
{
    const auto shortestTrigger = [&] { return m_stand.ledger.triggers(m_twin.attempt(), 1); };
    Inputs originals = shortestTrigger();
    if (originals.empty() || m_hasMadeVariants.exchange(true))
        return;
    if (originals.front().size() > shortInput) {
        m_twin.minimise(originals.front(), Side::Before, time, stop);
        originals = shortestTrigger();
    }
    if (m_stand.reproducer && m_twin.candidate().isUsers &&
        originals != Inputs{*m_stand.reproducer})
        originals.insert(originals.begin(), *m_stand.reproducer);
    const std::scoped_lock lock(m_mutex);
    for (const std::string& input : originals)
        append(m_variants, variantsOf(input, m_stand.knobs.maxLength));
}

// What it has no time for waits for the next turn.
void Hunter::tryVariants(Seconds time, const Enough& enough, const std::stop_token& stop)
{
    if (enough())
        return;
    makeVariants(time / 2, stop);
    std::unique_lock lock(m_mutex);
    Inputs waiting = std::exchange(m_variants, {});
    lock.unlock();
    sweep(Side::After, waiting, time, enough, stop);
    lock.lock();
    append(m_variants, std::move(waiting));
}

// With nothing else in its corpus, every mutation is a near copy of an input that had the fault.
Hunter::Round Hunter::aroundTriggers(Seconds time, int turn) const
{
    Round round{.time = time,
                .inputs = m_stand.ledger.triggers(m_twin.attempt(), triggersInRound),
                .followsValues = true};
    if (m_stand.reproducer)
        round.inputs.push_back(*m_stand.reproducer);
    for (const std::string& input : round.inputs)
        round.longest = std::max<std::uint64_t>(round.longest, input.size());
    round.longest += roomToGrow << (turn % 4 * 2);
    return round;
}

Hunter::Inputs Hunter::harmless(Side side) const
{
    const std::scoped_lock lock(m_mutex);
    Inputs inputs;
    std::ranges::set_difference(m_corpus, m_crashing[side], std::back_inserter(inputs));
    return inputs;
}

void Hunter::fuzz(Round round, const Enough& enough, const std::stop_token& stop)
{
    const Deadline deadline(round.time, stop);
    Knobs knobs = m_stand.knobs;
    knobs.minLength = m_twin.candidate().plan.knobs.minLength;
    knobs.timeoutSeconds = secondsForInput;
    knobs.maxLength = round.longest > 0 ? round.longest : knobs.maxLength;
    for (bool isOver = enough(); !isOver;) {
        knobs.detectLeaks = seeksLeaks();
        FuzzRun run = m_twin.fuzz(round.side, knobs,
                                  {.time = std::max(shortestRound, leftOf(deadline)),
                                   .seed = m_stand.seed + m_twin.attempt() * 1000ULL + ++m_runs,
                                   .corpus = std::move(round.inputs),
                                   .dictionary = m_dictionary,
                                   .followsValues = round.followsValues,
                                   .startsLong = round.longest > 0},
                                  stop);
        record(round.side, run);
        bool canGoOn = false;
        for (const Report& report : run.reports) {
            const bool isFresh = isWorthComparing(report, round.side);
            if (report.input) {
                m_leaks += report.harm == Harm::Leak ? 1 : 0;
                if (isFresh && !enough() && !m_twin.compare(*report.input, stop))
                    m_crashesNotRepeated += report.reporter == Reporter::Asan ? 1 : 0;
                std::erase(run.corpus, *report.input);
                canGoOn = !report.input->empty(); // every start begins with the empty input
            } else if (isFresh) { // the run went on, so only its corpus can say which input it was
                Inputs suspects = run.corpus;
                sweep(round.side, suspects, round.time / 4, enough, stop);
            }
        }
        isOver = !canGoOn || leftOf(deadline) < shortestRound || enough();
        if (isOver)
            keep(round, run, stop);
        round.inputs = std::move(run.corpus);
    }
}

void Hunter::record(Side side, const FuzzRun& run)
{
    const std::scoped_lock lock(m_mutex);
    for (const Report& report : run.reports) {
        if (report.input)
            m_crashing[side].insert(*report.input);
    }
    const FuzzingEffort sofar = m_effort[side].value_or(FuzzingEffort());
    m_effort[side] = {sofar.seconds + run.elapsed.count(), sofar.executions + run.executions};
}

// A run that follows values keeps thousands of inputs, and each start of the fuzzer would write and
// run them all. Only those stay that reach a new edge.
void Hunter::keep(const Round& round, const FuzzRun& run, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    std::set<CoveredEdge>& known = m_edges[round.side];
    const auto isNew = [&](const CoveredEdge& edge) { return !known.contains(edge); };
    if (!round.followsValues) {
        m_corpus.insert(run.corpus.begin(), run.corpus.end());
        known.insert(run.edges.begin(), run.edges.end());
    }
    if (std::ranges::none_of(run.edges, isNew))
        return;
    Inputs inputs = search::spread(run.corpus, mostInputsTracked);
    lock.unlock();

    sortStably(inputs, [](const std::string& input) { return input.size(); });
    const std::vector<Footprint> footprints = m_twin.track(round.side, inputs, stop);
    lock.lock();
    for (std::size_t index = 0; index < footprints.size(); ++index) {
        const std::vector<CoveredEdge>& edges = footprints[index].edges;
        if (std::ranges::any_of(edges, isNew))
            m_corpus.insert(inputs[index]);
        known.insert(edges.begin(), edges.end());
    }
    inputs.erase(inputs.begin(), inputs.begin() + std::ssize(footprints));
    for (const std::string& input : search::spread(inputs, mostKeptUntracked))
        m_corpus.insert(input);
}

// It takes the inputs that it runs from the end of the list.
void Hunter::sweep(Side side, Inputs& inputs, Seconds time, const Enough& enough,
                   const std::stop_token& stop)
{
    const Deadline deadline(time, stop);
    const ReplayOptions options{Seconds(secondsForInput), isAboutLeak(m_stand.ledger)};
    while (!inputs.empty() && leftOf(deadline) > Seconds(0) && !enough()) {
        const std::string input = std::move(inputs.back());
        inputs.pop_back();
        const Replayed run = m_twin.replay(side, input, options, stop);
        if (std::ranges::any_of(
                run.reports, [&](const Report& report) { return isWorthComparing(report, side); }))
            m_twin.compare(input, stop);
    }
}

// Past a few dozen inputs, one more with the same stack tells nothing new.
bool Hunter::isWorthComparing(const Report& report, Side side)
{
    const bool isHang = report.kind == "timeout";
    RawStack signature = report.stack;
    signature.resize(isHang ? 0 : std::min(signature.size(), framesInSignature));
    signature.push_back({report.kind, report.input.has_value()});
    const std::scoped_lock lock(m_mutex);
    const bool isCostly = isHang || (!report.endedRun() && !report.input);
    return ++m_timesSeen[side][signature] <=
           (isCostly ? comparisonsOfOneHang : comparisonsOfOneCrash);
}

// A leak that has nothing to do with the patch would end every run at once.
bool Hunter::seeksLeaks() const
{
    return m_leaks < leaksBeforeIgnoring || isAboutLeak(m_stand.ledger);
}

} // namespace assay::patch
