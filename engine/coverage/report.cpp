#include "engine/coverage/report.h"

#include "model/message/texts/coverage.def"

namespace assay {

int Reach::count(ReachStatus status) const
{
    return static_cast<int>(std::ranges::count(exports, status, &Export::status));
}

Message Reach::basisInWords() const
{
    if (basis == ReachBasis::Proposals)
        return text::reachOfProposals();
    return basis == ReachBasis::Suite ? text::reachOfSuite(plans) : text::reachOfPlans(plans);
}

std::optional<double> Share::fraction() const
{
    return total == 0 ? std::nullopt : std::optional(static_cast<double>(covered) / total);
}

void Share::add(bool isCovered)
{
    covered += isCovered ? 1 : 0;
    ++total;
}

Share Coverage::exportsExecuted(const Reach& reach) const
{
    Share share;
    for (const Export& exported : reach.exports) {
        if (const auto calls = callsOf(exported))
            share.add(*calls > 0);
    }
    return share;
}

Share Coverage::functionsExecuted() const
{
    Share share;
    for (const FunctionCoverage& function : functions)
        share.add(function.calls > 0);
    return share;
}

// Not the functions' sum, in which a lambda's lines would count twice.
Share Coverage::lines() const
{
    Share share;
    for (const FileCoverage& file : files) {
        for (const LineCoverage& line : file.lines)
            share.add(line.count > 0);
    }
    return share;
}

Share Coverage::sumOf(Share FunctionCoverage::* part) const
{
    Share sum;
    for (const FunctionCoverage& function : functions) {
        sum.covered += (function.*part).covered;
        sum.total += (function.*part).total;
    }
    return sum;
}

std::optional<std::uint64_t> Coverage::callsOf(const Export& exported) const
{
    const auto found = exportCalls.find(exported.function);
    return found == exportCalls.end() ? std::nullopt : std::optional(found->second);
}

} // namespace assay
