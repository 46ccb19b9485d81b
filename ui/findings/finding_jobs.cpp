#include "ui/findings/finding_jobs.h"

#include "engine/export/destination.h"
#include "engine/project/file_name.h"
#include "ui/findings/finding_words.h"
#include "ui/reports/pdf.h"
#include "ui/session/job_specs.h"
#include "ui/theme/wording.h"

#include <QStringList>

#include <algorithm>

namespace assay::ui {
namespace {

QString reasonText(const PassedOver& passed)
{
    if (passed.file.empty())
        return translated(passed.why);
    return FindingWords::tr("%1: %2").arg(pathText(passed.file.filename()), translated(passed.why));
}

QString accountOf(const TriageResult& result, const Job& job)
{
    QStringList sentences{FindingWords::tr("Inputs run: %L1. Findings: %L2.")
                              .arg(result.inputsRun)
                              .arg(result.findings.size())};
    for (const Message& remark : result.remarks)
        sentences << translated(remark);
    for (const PassedOver& passed : result.passedOver)
        job.report(progress::Note{verbatim(reasonText(passed).toStdString())});
    if (result.passedOver.size() > 1)
        sentences << FindingWords::tr("%L1 files are in no finding; the Log has each.")
                         .arg(result.passedOver.size());
    if (!result.passedOver.empty())
        sentences << (result.passedOver.size() > 1 ? FindingWords::tr("The first is %1")
                                                   : FindingWords::tr("Passed over %1"))
                         .arg(reasonText(result.passedOver.front()));
    return sentences.join(' ');
}

QString titleFor(const TriageRequest& request)
{
    if (!request.findings.empty())
        return FindingWords::tr("Judge %1").arg(labelsText(request.findings));
    if (!request.subject.empty())
        return FindingWords::tr("Triage crashes of %1").arg(pathText(request.subject.filename()));
    return request.pastedLog.empty() && request.logs.empty()
               ? FindingWords::tr("Triage this project's crashes")
               : FindingWords::tr("Triage a log");
}

QString accountOf(const std::vector<Finding>& rechecked)
{
    const auto countOf = [&](RecheckOutcome outcome) {
        return std::ranges::count_if(rechecked, [outcome](const Finding& finding) {
            return !finding.rechecks.empty() && finding.rechecks.back().outcome == outcome;
        });
    };
    return FindingWords::tr("Fixed: %1. Still faulting: %2. Faulting differently: %3. Not run: %4.")
        .arg(countOf(RecheckOutcome::Fixed))
        .arg(countOf(RecheckOutcome::StillFaults))
        .arg(countOf(RecheckOutcome::FaultsDifferently))
        .arg(countOf(RecheckOutcome::NotRun));
}

QString exportTitle(const FindingExportRequest& request)
{
    return FindingWords::tr("Export %1").arg(labelsText(request.findings));
}

QString exportAccount(const FindingExportRequest& request)
{
    return FindingWords::tr("Exported to %1.").arg(shortPath(request.output));
}

} // namespace

JobSpec triageJob(const TriageRequest& request, const Backends& backends)
{
    return {titleFor(request), {commandFor(request)}, [request, backends](const Job& job) {
                return accountOf(triage(request, backends, job), job);
            }};
}

JobSpec recheckJob(const RecheckRequest& request, const Backends& backends)
{
    return {FindingWords::tr("Re-check %1").arg(labelsText(request.findings)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                return accountOf(recheckFindings(request, backends, job));
            }};
}

JobSpec bisectJob(const BisectRequest& request, const Backends& backends)
{
    return {FindingWords::tr("Bisect %1").arg(labelText(request.finding)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                return translated(bisectFinding(request, backends, job).bisection.value().account);
            }};
}

JobSpec debugJob(const DebugRequest& request, const Backends& backends)
{
    return {FindingWords::tr("Debug %1").arg(labelText(request.finding)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                return FindingWords::tr("To start gdb in a terminal of your own, run %1")
                    .arg(shortPath(debugFinding(request, backends, job)));
            }};
}

JobSpec fprateJob(const FprateRequest& request, const Backends& backends)
{
    return {FindingWords::tr("Measure the false-positive rate on %1").arg(nameOf(request.target)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                const FprateResult result = measureFalsePositives(request, backends, job);
                if (!result.rate())
                    return FindingWords::tr("No broken plan crashed, so there is no rate.");
                return FindingWords::tr("False positives: %1 of the %2 crashes of broken plans.")
                    .arg(result.escaped())
                    .arg(result.crashed());
            }};
}

JobSpec findingsExportJob(const FindingExportRequest& request, const Backends& backends)
{
    return {exportTitle(request), {commandFor(request)}, [request, backends](const Job& job) {
                exportFindings(request, backends, job);
                return exportAccount(request);
            }};
}

JobSpec findingsPdfJob(const FindingExportRequest& request, const Backends& backends)
{
    return {exportTitle(request), {}, [request, backends](const Job& job) {
                writeExportFile(request.output, pdfOf(findingsDocument(request, backends, job)),
                                {request.options.project / projectFileName});
                return exportAccount(request);
            }};
}

JobSpec traceJob(const FindingCallsRequest& request, const Backends& backends,
                 const std::shared_ptr<FindingCalls>& result)
{
    const auto work = [request, backends, result](const Job& job) {
        *result = callsOfFinding(request, backends, job);
        return result->explanation.fault ? toQString(result->explanation.fault->kind)
                                         : FindingWords::tr("This time it did not fault.");
    };
    return {FindingWords::tr("Trace the calls of %1").arg(labelText(request.finding)),
            {commandFor(request)},
            work};
}

} // namespace assay::ui
