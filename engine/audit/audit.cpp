#include "engine/audit/audit.h"

namespace assay {

std::vector<HarnessAudit> auditHarnesses(const AuditRequest& /*request*/,
                                         const Backends& /*backends*/, const Job& /*job*/,
                                         const AuditSink& /*onFile*/)
{
    throw Error(ErrorKind::CannotRun, verbatim("This build has no reader of harnesses."));
}

} // namespace assay
