// A4: many findings from little fuzzing more often mean a bad harness than a bad library.
#include "engine/ladder/audit/audit_checks.h"
#include "model/message/texts/ladder.def"

#include <cmath>

namespace assay {
namespace {

constexpr Code thin{"A4.THIN"};
constexpr int leastSecondsEach = 60;

} // namespace

Verdict auditCapacity(const AuditedSet& set)
{
    std::map<std::string, double> campaigns; // by subject, so that each is counted once
    int timed = 0;
    for (const Finding& finding : set.findings) {
        if (const std::optional<double> seconds = finding.origin.campaignSeconds) {
            campaigns[finding.origin.name] = std::max(campaigns[finding.origin.name], *seconds);
            ++timed;
        }
    }
    if (timed == 0)
        return NotRun{text::a4NoCampaign()};

    double total = 0;
    for (const auto& [subject, seconds] : campaigns)
        total += seconds;
    Checked found{.evidence = {{"campaign_seconds", text::a4Seconds(), total},
                               {"seconds_per_finding", text::a4SecondsEach(), total / timed}}};
    if (total / timed < leastSecondsEach)
        found.warn(thin, {}, text::a4Thin(std::lround(total / timed), leastSecondsEach),
                   {text::a4Fix()});
    return found;
}

} // namespace assay
