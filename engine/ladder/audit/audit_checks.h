// The auditor's checks A1 to A5, one a file. They judge a set of findings, and can only lower what
// is claimed for it. Those that run anything throw Error for what they cannot do.
#pragma once

#include "engine/ladder/ladder_rig.h"
#include "model/finding/finding.h"

namespace assay {

struct AuditedSet {
    LadderRig& rig;
    std::span<const Finding> findings; // never empty
    Path project;
    const Job& job;
};

Verdict auditCircularity(const AuditedSet& set);
Verdict auditBaseline(const AuditedSet& set);
Verdict auditGrouping(const AuditedSet& set);
Verdict auditCapacity(const AuditedSet& set);
Verdict auditTransfer(const AuditedSet& set);

} // namespace assay
