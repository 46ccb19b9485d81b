#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/audit/report/formats.h"
#include "model/message/texts/auditing.def"

namespace assay::cli {
namespace {

// What was asked for and never happened is not a yes.
Exit exitOf(const AuditReport& report, const AuditReportRequest& request)
{
    if (failsAudit(report, request.failOn))
        return Exit::No;
    bool wasDone = false;
    for (const ScoredHarness& harness : report.files) {
        const auto* certified = std::get_if<CertifyResult>(&harness.certification);
        if (certified && !certified->couldRun)
            return Exit::CannotRun;
        wasDone = wasDone || (request.certify ? certified != nullptr
                                              : harness.audit.status == AuditStatus::Graded);
    }
    return wasDone ? Exit::Yes : Exit::BadInput;
}

} // namespace

Answer runAudit(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const AuditReportRequest request = auditArguments(invocation);
    const AuditReport report = reportAudit(request, backends, job);
    Json json = auditAsJson(report);
    json["files"] = arrayOf(report.written, pathJson);
    Page page = auditAsPage(report, invocation.isVerbose());
    for (const Path& file : report.written)
        page.paragraph({text::auditWrote(file), Tone::Faint});
    return {exitOf(report, request), std::move(json), std::move(page)};
}

} // namespace assay::cli
