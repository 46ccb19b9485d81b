#include "engine/batch/suite.h"

#include "engine/batch/doubt.h"
#include "engine/search/vetting.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/batch.def"

#include <set>

namespace assay {
namespace {

// Each harness takes a share of the user's fuzzing time, which a small gain does not repay.
constexpr std::size_t largestSuite = 8;
constexpr double leastGain = 0.02; // of the edges that the suite already has

std::optional<Message> firstBlock(const GateResults& results)
{
    const Violation* block = search::firstBlock(results);
    return block ? std::optional(text::blockedBy(block->code, block->message)) : std::nullopt;
}

class Gathered {
public:
    std::size_t edgesAddedBy(const Trial& trial) const
    {
        return static_cast<std::size_t>(std::ranges::count_if(
            trial.measured->edges, [&](auto edge) { return !m_edges.contains(edge); }));
    }

    bool gainsFrom(const Trial& trial) const
    {
        // Where coverage cannot be measured, all that tells plans apart is what they feed.
        if (trial.measured->edges.empty())
            return !m_entryPoints.contains(entryPointOf(trial));
        const auto added = static_cast<double>(edgesAddedBy(trial));
        return added > 1 + leastGain * static_cast<double>(m_edges.size()) || m_edges.empty();
    }

    bool gainsCrashFrom(const Trial& trial) const
    {
        return std::ranges::any_of(trial.measured->certificate.faults, [&](const Fault& fault) {
            return isCrash(fault) && !m_crashes.contains({fault.kind, fault.topFrame});
        });
    }

    void add(const Trial& trial)
    {
        m_edges.insert(trial.measured->edges.begin(), trial.measured->edges.end());
        m_entryPoints.insert(entryPointOf(trial));
        for (const Fault& fault : trial.measured->certificate.faults)
            m_crashes.emplace(fault.kind, fault.topFrame);
    }

private:
    static std::string entryPointOf(const Trial& trial)
    {
        const Step* entry = trial.plan().entryCall();
        return entry ? entry->call()->function : "";
    }

    std::set<EdgeSet::value_type> m_edges;
    std::set<std::string> m_entryPoints;
    std::set<std::pair<std::string, std::string>> m_crashes;
};

} // namespace

std::optional<Message> whyRefused(const Trial& trial, std::span<const Trial> all, int minEdges)
{
    if (!trial.measured)
        return firstBlock(validate(trial.plan()));
    if (trial.doubt)
        return trial.doubt;
    const Certificate& certificate = trial.measured->certificate;
    if (auto block = firstBlock(certificate.gates))
        return block;
    if (const auto doubt = trial.searched ? std::nullopt : doubtAbout(trial, all))
        return doubt->why;
    const auto edges = certificate.campaign ? certificate.campaign->edges : std::nullopt;
    if (edges && *edges < minEdges && std::ranges::none_of(certificate.faults, isCrash))
        return text::tooFewEdges(*edges, minEdges);
    return std::nullopt;
}

std::vector<std::size_t> chooseSuite(std::span<const Trial> trials, int minEdges)
{
    std::vector<std::size_t> candidates;
    for (std::size_t index = 0; index < trials.size(); ++index) {
        if (trials[index].measured && !whyRefused(trials[index], trials, minEdges))
            candidates.push_back(index);
    }

    std::vector<std::size_t> suite;
    Gathered gathered;
    while (!candidates.empty()) {
        const auto best = std::ranges::max_element(candidates, {}, [&](std::size_t index) {
            return gathered.edgesAddedBy(trials[index]);
        });
        const Trial& trial = trials[*best];
        if ((suite.size() < largestSuite && gathered.gainsFrom(trial)) ||
            gathered.gainsCrashFrom(trial)) {
            gathered.add(trial);
            suite.push_back(*best);
        }
        candidates.erase(best);
    }
    return suite;
}

} // namespace assay
