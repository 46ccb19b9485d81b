// A1: no finding rests on a tool that agrees with itself.
#include "engine/ladder/audit/audit_checks.h"
#include "engine/ladder/placement.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code circular{"A1.CIRCULAR"};

} // namespace

Verdict auditCircularity(const AuditedSet& set)
{
    Checked found;
    std::int64_t confirmed = 0;
    for (const Finding& finding : set.findings) {
        if (!finding.judgement)
            continue;
        confirmed += confirmationOf(finding.crash, *finding.judgement) ? 1 : 0;
        if (isConfirmedOnlyByDiscoverer(finding.crash, *finding.judgement))
            found.block(circular, {},
                        text::a1Circular(labelOf(finding.id), wordFor(finding.crash.reporter)),
                        {text::f7CircularFix()});
    }
    if (confirmed == 0 && found.violations.empty())
        return NotApplicable{text::a1NoneConfirmed()};
    found.evidence = {{"confirmed", text::a1Confirmed(), confirmed}};
    return found;
}

} // namespace assay
