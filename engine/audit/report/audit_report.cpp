#include "engine/audit/report/audit_report.h"

#include "engine/audit/report/baseline.h"
#include "engine/audit/report/formats.h"
#include "engine/audit/report/scoring.h"
#include "engine/export/destination.h"
#include "engine/project/file_name.h"
#include "engine/verify/signing.h"
#include "model/format/plan_file.h"
#include "model/message/texts/auditing.def"

#include <algorithm>
#include <set>

namespace assay {
namespace {

void certifyAsWritten(ScoredHarness& harness, const AuditReportRequest& request,
                      const Backends& backends, const Job& job)
{
    try {
        harness.certification = certify({.plan = harness.audit.plan,
                                         .options = request.options,
                                         .campaignSeconds = request.campaignSeconds,
                                         .positiveControl = request.positiveControl,
                                         .profiles = request.profiles,
                                         .signingKey = request.signingKey,
                                         .authoredHarness = harness.audit.file},
                                        backends, job);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        const bool ofCompiler = !error.transcript().output.empty();
        harness.certification = Error(
            error.kind(), ofCompiler ? text::auditDoesNotBuild(error.message()) : error.message(),
            error.transcript());
    }
}

void writePlans(AuditReport& report, const Path& folder)
{
    std::set<std::string> names;
    for (const ScoredHarness& harness : report.files) {
        if (harness.audit.status != AuditStatus::Graded)
            continue;
        const std::string stem = safeFileName(harness.audit.file.stem().string());
        std::string name = stem;
        for (int number = 2; !names.insert(name).second; ++number)
            name = stem + "_" + std::to_string(number);
        writeFile(folder / (name + ".plan.json"), planToJson(harness.audit.plan));
    }
    report.written.push_back(absolutePath(folder));
}

std::string textOf(const AuditReport& report, AuditFormat format)
{
    if (format == AuditFormat::Sarif)
        return auditAsSarif(report);
    return format == AuditFormat::Json ? jsonText(auditAsJson(report))
                                       : auditAsPage(report, false).text();
}

} // namespace

int ScoredHarness::count(Severity severity) const
{
    return static_cast<int>(std::ranges::count_if(violations, [&](const ScoredViolation& each) {
        return each.score == Score::Counts && each.violation.severity == severity;
    }));
}

int ScoredHarness::count(Score score) const
{
    return static_cast<int>(std::ranges::count_if(violations, [&](const ScoredViolation& each) {
        return each.score == score && each.violation.severity != Severity::Info;
    }));
}

bool ScoredHarness::isRefused() const
{
    const auto* result = std::get_if<CertifyResult>(&certification);
    return result && result->stored.certificate.verdict() == CertificateVerdict::Refused;
}

AuditReport reportAudit(const AuditReportRequest& request, const Backends& backends, const Job& job,
                        const ScoredSink& onFile)
{
    checkSigningKey(request.signingKey);
    AuditReport report{.root = auditRootOf(request.audit.paths),
                       .hasBaseline = !request.baseline.empty()};
    const Baseline known =
        report.hasBaseline ? Baseline(request.baseline, report.root) : Baseline();
    const auto scored = [&](HarnessAudit audit) {
        ScoredHarness harness = scoreHarness(std::move(audit));
        known.excuse(harness);
        return harness;
    };
    AuditRequest audit = request.audit;
    audit.jobs = request.options.jobs;
    const AuditSink onAudit = [&](const HarnessAudit& each) {
        if (onFile)
            onFile(scored(each));
    };
    for (HarnessAudit& each : auditHarnesses(audit, backends, job, onAudit))
        report.files.push_back(scored(std::move(each)));

    for (ScoredHarness& harness : report.files) {
        if (!request.certify || harness.audit.status != AuditStatus::Graded)
            continue;
        certifyAsWritten(harness, request, backends, job);
        if (onFile)
            onFile(harness);
    }
    writeAuditFiles(report, request);
    return report;
}

void writeAuditFiles(AuditReport& report, const AuditReportRequest& request)
{
    if (!request.newBaseline.empty()) {
        writeBaseline(report, request.newBaseline);
        const Baseline known(request.newBaseline, report.root);
        for (ScoredHarness& harness : report.files)
            known.excuse(harness);
        report.hasBaseline = true;
        report.written.push_back(absolutePath(request.newBaseline));
    }
    std::vector<Path> madeFrom{request.baseline, request.newBaseline};
    for (const ScoredHarness& harness : report.files)
        madeFrom.push_back(harness.audit.file);
    std::erase(madeFrom, Path());
    for (const auto& [format, file] : request.outputs) {
        writeExportFile(file, textOf(report, format), madeFrom);
        report.written.push_back(absolutePath(file));
    }
    if (!request.plansFolder.empty())
        writePlans(report, request.plansFolder);
}

bool failsAudit(const AuditReport& report, Severity failOn)
{
    return std::ranges::any_of(report.files, [&](const ScoredHarness& harness) {
        return harness.count(Severity::Block) > 0 || harness.count(failOn) > 0 ||
               harness.isRefused();
    });
}

Path auditRootOf(const std::vector<Path>& paths)
{
    std::optional<Path> common;
    for (const Path& given : paths) {
        const Path path = absolutePath(given);
        std::error_code ignored;
        const Path folder = is_directory(path, ignored) ? path : path.parent_path();
        common = common.value_or(folder);
        while (std::ranges::mismatch(*common, folder).in1 != common->end())
            common = common->parent_path();
    }
    for (Path folder = common.value_or(""); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (isThere(folder / ".git"))
            return folder;
    }
    return common.value_or("");
}

AuditFormat auditFormatOf(const Path& file)
{
    if (file.extension() == ".sarif" || file.stem().extension() == ".sarif")
        return AuditFormat::Sarif;
    return file.extension() == ".json" ? AuditFormat::Json : AuditFormat::Text;
}

} // namespace assay
