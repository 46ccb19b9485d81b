#include "engine/rank/standing.h"

#include "model/format/plan_file.h"

#include <cmath>

namespace assay {
namespace {

std::optional<double> fractionFrom(const GateResults& results, Gate gate, std::string_view key)
{
    const GateResult* result = resultOf(results, gate);
    if (!result)
        return std::nullopt;
    const auto found = std::ranges::find(result->evidence(), key, &Measurement::key);
    const double* figure =
        found == result->evidence().end() ? nullptr : std::get_if<double>(&found->value);
    return figure && std::isfinite(*figure) ? std::optional(*figure) : std::nullopt;
}

void countGates(Standing& standing, const GateResults& results)
{
    standing.outcomes.fill(Outcome::NotRun);
    for (const GateResult& result : results)
        standing.outcomes.at(static_cast<std::size_t>(result.gate)) = result.outcome();
    standing.blocks = countViolations(results, Severity::Block);
    standing.warnings = countViolations(results, Severity::Warn);
}

void takeFigures(Standing& standing, const Certificate& certificate)
{
    if (const auto& campaign = certificate.campaign) {
        standing.edges = campaign->edges;
        standing.coverageGrew = campaign->coverageGrew;
        if (campaign->seconds > 0)
            standing.executionsPerSecond =
                static_cast<double>(campaign->executions) / campaign->seconds;
    }
    standing.killRate = fractionFrom(certificate.gates, Gate::D2, "kill_rate");
    standing.sinkFraction = fractionFrom(certificate.gates, Gate::D4, "fraction");
    if (standing.measured() || !certificate.faults.empty())
        standing.faults = static_cast<int>(certificate.faults.size());
}

} // namespace

int Standing::gatesNotRun() const
{
    return static_cast<int>(std::ranges::count(outcomes, Outcome::NotRun));
}

bool Standing::measured() const
{
    constexpr std::array measuring{Gate::D2, Gate::D3, Gate::D5, Gate::D6, Gate::D8};
    return std::ranges::any_of(measuring, [&](Gate gate) {
        return outcome(gate) == Outcome::Pass || outcome(gate) == Outcome::Fail;
    });
}

Standing standingOf(const Plan& plan, const GateResults& staticResults, const Certificate* latest)
{
    Standing standing{.name = plan.name,
                      .producer = plan.producer,
                      .calls = static_cast<int>(plan.calls().size())};
    if (const Step* entry = plan.entryCall())
        standing.entry = entry->call()->function;
    else if (plan.appEntry)
        standing.entry = plan.appEntry->symbol;

    countGates(standing, staticResults);
    if (!latest)
        return standing;
    standing.verdict = latest->verdict();
    standing.stale = latest->planSha256 != planDigest(plan);
    if (standing.stale)
        return standing;

    GateResults results = staticResults;
    std::ranges::copy_if(latest->gates, std::back_inserter(results), [&](const GateResult& each) {
        return resultOf(staticResults, each.gate) == nullptr;
    });
    countGates(standing, results);
    takeFigures(standing, *latest);
    return standing;
}

} // namespace assay
