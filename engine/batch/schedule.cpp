#include "engine/batch/schedule.h"

#include <cmath>

namespace assay {
namespace {

// Code that one plan leads to may still be reached better by another, so it keeps some worth.
constexpr double worthAfterVisit = 0.4;

} // namespace

Schedule::Schedule(const Library& library) : m_library(library), m_visits(library.statements.size())
{
}

void Schedule::add(std::size_t trial, const Plan& plan)
{
    Entry& entry = m_entries[trial];
    bool fed = false;
    for (const Step* step : plan.calls()) {
        const Function* function = plan.function(step->call()->function);
        if (step == plan.entryCall()) {
            fed = true;
            entry.entryPoint = step->call()->function;
        }
        // Set-up and clean-up run the same way whatever the input is.
        const BodyEvidence* body = function ? m_library.bodyOf(*function) : nullptr;
        if (fed && body && function->role != Role::Destroy)
            entry.reaches.insert(body->reaches.begin(), body->reaches.end());
    }
}

double Schedule::promise(const Entry& entry) const
{
    // With no sources this term is all there is, and it takes the entry points in turn.
    const auto visits = m_entryVisits.find(entry.entryPoint);
    double total = std::pow(worthAfterVisit, visits == m_entryVisits.end() ? 0 : visits->second);
    for (const int function : entry.reaches)
        total += m_library.statements[function] * std::pow(worthAfterVisit, m_visits[function]);
    const auto edges = m_entryEdges.find(entry.entryPoint);
    if (edges == m_entryEdges.end() || m_mostEdges == 0)
        return total;
    return total * static_cast<double>(edges->second) / static_cast<double>(m_mostEdges);
}

void Schedule::count(const Entry& entry, int visits)
{
    m_entryVisits[entry.entryPoint] += visits;
    for (const int function : entry.reaches)
        m_visits[function] += visits;
}

std::optional<std::size_t> Schedule::next()
{
    std::optional<std::size_t> best;
    double highest = -1;
    for (const auto& [trial, entry] : m_entries) {
        if (const double worth = entry.waiting ? promise(entry) : -1; worth > highest) {
            best = trial;
            highest = worth;
        }
    }
    if (best) {
        m_entries[*best].waiting = false;
        count(m_entries[*best], 1);
    }
    return best;
}

void Schedule::record(std::size_t trial, std::size_t edges)
{
    std::size_t& best = m_entryEdges[m_entries.at(trial).entryPoint];
    best = std::max(best, edges);
    m_mostEdges = std::max(m_mostEdges, edges);
}

void Schedule::forget(std::size_t trial)
{
    count(m_entries.at(trial), -1);
}

} // namespace assay
