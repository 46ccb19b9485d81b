// A3: what is counted is causes, and no cause twice.
#include "engine/ladder/audit/audit_checks.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code regrouped{"A3.REGROUPED"};
constexpr Code sharedCause{"A3.SHARED_CAUSE"};

} // namespace

Verdict auditGrouping(const AuditedSet& set)
{
    Checked found;
    std::int64_t crashes = 0;
    std::map<std::string, FindingId> firstOfCause;
    for (const Finding& finding : set.findings) {
        crashes += std::ssize(finding.inputs);
        const auto [first, isNew] = firstOfCause.try_emplace(finding.signature, finding.id);
        if (!isNew)
            found.warn(sharedCause, {}, text::a3Shared(labelOf(first->second), labelOf(finding.id)),
                       {text::f6MergeFix()});
    }
    const std::int64_t groups = std::ssize(set.findings);
    if (crashes > groups)
        found.note(regrouped, {}, text::a3Regrouped(crashes, groups), {});
    found.evidence = {{"crashes", text::a3Crashes(), crashes},
                      {"groups", text::a3Groups(), groups}};
    return found;
}

} // namespace assay
