#include "engine/search/state.h"

#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/search.def"

#include <algorithm>
#include <cmath>

namespace assay::search {
namespace {

constexpr double slotsInEffort = 60;
constexpr Seconds shortestSlot{0.1};
constexpr Seconds longestSlot{20};

// A campaign is as long as this many executions a second make it, so that a seed repeats it. The
// clock cuts it short only for a slower library.
constexpr double nominalRate = 20000;
constexpr Seconds startingTime{0.5};

} // namespace

Deadline::Deadline(Seconds fromNow)
    : m_at(std::chrono::steady_clock::now() +
           std::chrono::duration_cast<std::chrono::steady_clock::duration>(fromNow))
{
}

Seconds Deadline::left() const
{
    return m_at - std::chrono::steady_clock::now();
}

int EdgeTally::add(const Edges& edges)
{
    const Edges added = newAmong(edges);
    if (!added.empty())
        m_seen.resize(std::max<std::size_t>(m_seen.size(), added.back() + 1));
    for (const std::uint32_t edge : added)
        m_seen[edge] = true;
    m_size += static_cast<int>(added.size());
    return static_cast<int>(added.size());
}

Edges EdgeTally::newAmong(const Edges& edges) const
{
    Edges added;
    std::ranges::copy_if(edges, std::back_inserter(added), [&](std::uint32_t edge) {
        return edge >= m_seen.size() || !m_seen[edge];
    });
    return added;
}

ReachTally::ReachTally(const Library& library)
    : m_library(library), m_visited(library.statements.size())
{
}

const std::set<int>& ReachTally::reachOf(const std::string& function) const
{
    static const std::set<int> none;
    const auto body = m_library.bodies.find(function);
    return body == m_library.bodies.end() ? none : body->second.reaches;
}

void ReachTally::visit(const Plan& plan)
{
    for (const Step* step : plan.calls()) {
        for (const int function : reachOf(step->call()->function))
            m_visited[function] = true;
    }
}

int ReachTally::total(const std::string& function) const
{
    int sum = 0;
    for (const int each : reachOf(function))
        sum += m_library.statements[each];
    return sum;
}

int ReachTally::unvisited(const std::set<int>& functions) const
{
    int sum = 0;
    for (const int each : functions)
        sum += m_visited[each] ? 0 : m_library.statements[each];
    return sum;
}

int ReachTally::unvisited(const std::string& function) const
{
    return unvisited(reachOf(function));
}

int ReachTally::unvisited(const Plan& plan) const
{
    std::set<int> functions;
    for (const Step* step : plan.calls()) {
        const std::set<int>& reach = reachOf(step->call()->function);
        functions.insert(reach.begin(), reach.end());
    }
    return unvisited(functions);
}

Seconds State::slot() const
{
    return std::clamp(setting.effort / slotsInEffort, shortestSlot, longestSlot);
}

FuzzRequest State::campaign(const Plan& plan, const InputIds& corpus, std::uint32_t salt) const
{
    return {.time = std::max(slot(), startingTime),
            .seed = setting.seed + salt,
            .corpus = bench.inputs(corpus),
            .dictionary = setting.dictionaryFor(plan),
            .mostExecutions = std::llround(slot().count() * nominalRate) + std::ssize(corpus)};
}

bool State::distrusts(const std::string& topic) const
{
    return isJvm(setting.library.target) && lessons.timesHeldBack(topic) > 0;
}

Plan State::planOf(std::size_t harness, Odds odds) const
{
    Plan plan = forest.assemble(forest.ofHarness(harness), odds);
    plan.knobs.maxLength = harnesses.at(harness).maxLength;
    return plan;
}

void State::note(const Message& line) const
{
    job.report(progress::Note{line});
}

void State::record(Crash crash)
{
    const Ruling& ruling = crash.ruling;
    const auto sentence = ruling.cause == Cause::Content     ? text::searchFinding
                          : ruling.repair                    ? text::searchNarrowed
                          : ruling.cause == Cause::WrongCall ? text::searchWrongCall
                                                             : text::searchUndecided;
    note(sentence(crash.topic, crash.mishap.report.kind, crash.mishap.step, ruling.why));
    lessons.record(std::move(crash));
}

void State::inParallel(std::size_t count, const std::function<void(std::size_t)>& work) const
{
    assay::inParallel(count, setting.workers, job.stop,
                      [&](std::size_t index, const std::stop_token&) { work(index); });
}

} // namespace assay::search
