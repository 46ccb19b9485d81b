#include "engine/patch/ledger.h"

#include "engine/ordering.h"
#include "engine/triage/cause.h"

#include <algorithm>

namespace assay::patch {
namespace {

bool showsFate(const InputComparison& run, int group, FaultFate fate)
{
    if (fate == FaultFate::Fixed)
        return run.cures(group);
    return run.find(group, Side::After) &&
           (fate != FaultFate::Introduced || !run.ending(Side::Before));
}

} // namespace

std::vector<SeenFault> Ledger::enter(InputComparison comparison)
{
    const std::scoped_lock lock(m_mutex);
    for (const Side side : bothSides) {
        std::set<int> groups;
        for (SeenFault& fault : comparison.faults[side])
            fault.group = groupOf(fault);
        std::erase_if(comparison.faults[side],
                      [&](const SeenFault& fault) { return !groups.insert(fault.group).second; });
    }
    std::vector<SeenFault> fresh;
    std::ranges::copy_if(
        comparison.faults.after, std::back_inserter(fresh), [&](const auto& fault) {
            return !m_rulings.contains(fault.group) || m_rulings.at(fault.group).inputs.after == 0;
        });
    const auto same = std::ranges::find_if(m_comparisons, [&](const InputComparison& other) {
        return other.attempt == comparison.attempt && other.input == comparison.input;
    });
    if (same == m_comparisons.end())
        m_comparisons.push_back(std::move(comparison));
    else
        same->isMinimised = same->isMinimised || comparison.isMinimised;
    ruleAgain();
    return fresh;
}

void Ledger::admit(int attempt)
{
    const std::scoped_lock lock(m_mutex);
    m_admitted.insert(attempt);
}

void Ledger::exclude(int attempt)
{
    const std::scoped_lock lock(m_mutex);
    m_admitted.erase(attempt);
    m_excluded.insert(attempt);
    ruleAgain();
}

HarnessStanding Ledger::standingOf(int attempt) const
{
    const std::scoped_lock lock(m_mutex);
    HarnessStanding standing;
    for (const InputComparison* comparison : m_counted) {
        if (comparison->attempt != attempt)
            continue;
        standing.triggers = standing.triggers || hasTarget(*comparison);
        for (const SeenFault& fault : comparison->faults.after)
            standing.hasWitness = standing.hasWitness || m_rulings.at(fault.group).isWitness;
        for (const SeenFault& fault : comparison->faults.before) {
            if (fault.conviction && !m_rulings.at(fault.group).isTarget)
                standing.conviction = fault.conviction;
        }
    }
    return standing;
}

// A fault that the patch brought in settles nothing until the old one has been seen.
bool Ledger::isSettled() const
{
    const std::scoped_lock lock(m_mutex);
    bool isTriggered = false;
    bool isFirm = false;
    for (const InputComparison* comparison : m_counted) {
        if (!m_admitted.contains(comparison->attempt))
            continue;
        isTriggered = isTriggered || hasTarget(*comparison);
        for (const SeenFault& fault : comparison->faults.after)
            isFirm = isFirm || m_rulings.at(fault.group).isFirm;
    }
    return isTriggered && isFirm;
}

std::vector<CrashRecord> Ledger::targets() const
{
    const std::scoped_lock lock(m_mutex);
    std::vector<CrashRecord> crashes;
    for (const auto& [group, ruling] : m_rulings) {
        if (ruling.isTarget)
            crashes.push_back(m_groups[group].crash);
    }
    return crashes;
}

std::vector<std::string> Ledger::triggers(std::optional<int> attempt, std::size_t most) const
{
    const std::scoped_lock lock(m_mutex);
    std::set<std::string> distinct;
    for (const InputComparison* comparison : m_counted) {
        if (comparison->attempt == attempt.value_or(comparison->attempt) && hasTarget(*comparison))
            distinct.insert(comparison->input);
    }
    std::vector inputs(distinct.begin(), distinct.end());
    sortStably(inputs, [](const std::string& input) { return input.size(); });
    inputs.resize(std::min(most, inputs.size()));
    return inputs;
}

std::vector<LedgerRow> Ledger::rows() const
{
    const std::scoped_lock lock(m_mutex);
    std::vector<LedgerRow> rows;
    for (const auto& [group, ruling] : m_rulings) {
        const auto merit = [&, group = group, fate = ruling.fate](const InputComparison* run) {
            const bool isOld = run->find(group, Side::Before) != nullptr;
            return std::tuple(isOld || run->find(group, Side::After), showsFate(*run, group, fate),
                              m_admitted.contains(run->attempt), run->isOfUsersHarness,
                              run->isMinimised, isOld, -std::ssize(run->input));
        };
        LedgerRow row{group, ruling, **std::ranges::max_element(m_counted, {}, merit)};
        row.ruling.isWitness = ruling.isWitness && m_admitted.contains(row.example.attempt);
        rows.push_back(std::move(row));
    }
    sortStably(rows, [](const LedgerRow& row) {
        return std::tuple(!row.ruling.isWitness, !row.ruling.isTarget, row.ruling.fate);
    });
    return rows;
}

void Ledger::ruleAgain()
{
    m_counted.clear();
    for (const InputComparison& comparison : m_comparisons) {
        if (!m_excluded.contains(comparison.attempt))
            m_counted.push_back(&comparison);
    }
    m_rulings = ruleOnFaults(m_counted);
}

// A harness's own fault must not pass for a library's that looks the same.
int Ledger::groupOf(const SeenFault& fault)
{
    const auto known = std::ranges::find_if(m_groups, [&](const SeenFault& first) {
        return (first.gravity == Gravity::Blamed) == (fault.gravity == Gravity::Blamed) &&
               first.crash.topFrame.empty() == fault.crash.topFrame.empty() &&
               isSameFaultInOtherSources(first.crash, fault.crash);
    });
    const auto group = static_cast<int>(known - m_groups.begin());
    if (known == m_groups.end())
        m_groups.push_back(fault);
    return group;
}

bool Ledger::hasTarget(const InputComparison& comparison) const
{
    return std::ranges::any_of(comparison.faults.before, [&](const SeenFault& fault) {
        return m_rulings.at(fault.group).isTarget;
    });
}

} // namespace assay::patch
