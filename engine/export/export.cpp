#include "engine/export/export.h"

#include "engine/export/certificate_report.h"
#include "engine/export/folders.h"
#include "engine/export/report_writer.h"
#include "engine/verify/record.h"
#include "engine/verify/signing.h"
#include "model/message/texts/export.def"

#include <fmt/format.h>

#include <set>

namespace assay {
namespace {

doc::Document onlyTable(const doc::Document& report, const std::string& key)
{
    doc::Document narrowed;
    std::set<std::string> keys;
    for (doc::Table& table : doc::tablesOf(report)) {
        keys.insert(table.key);
        if (table.key == key)
            narrowed.blocks.emplace_back(std::move(table));
    }
    if (narrowed.blocks.empty())
        throw Error(ErrorKind::BadInput,
                    text::exportNoSuchTable(key, fmt::format("{}", fmt::join(keys, ", "))));
    return narrowed;
}

std::string reportText(const ExportSubject& subject, const ExportRequest& request,
                       const Backends& backends)
{
    const ReportFormat format = *fromWord<ReportFormat>(wordFor(request.format));
    const doc::Document report =
        reportOn(subject, format == ReportFormat::Csv ? SIZE_MAX : exhibitsWorthReading);
    return writeReport(request.table.empty() ? report : onlyTable(report, request.table), format,
                       backends);
}

bool isSignatureOf(const Path& envelope, const Path& certificate)
{
    try {
        return readCertificateFile(envelope) == readCertificateFile(certificate);
    } catch (const Error&) {
        return false;
    }
}

// The stored bytes, so that the seal and the signature still hold.
std::vector<Path> writeJson(const ExportSubject& subject, const Path& output)
{
    const Path envelope = envelopeBeside(output);
    checkExportFile(output, subject.madeFrom);
    checkExportFile(envelope, subject.madeFrom);
    std::error_code ignored;
    if (exists(envelope, ignored) && !isSignatureOf(envelope, output))
        throw Error(ErrorKind::BadInput, text::exportFileInTheWay(envelope));
    std::vector<Path> written;
    for (const ExportedFile& file : certificateFiles(subject.record, output))
        writeFile(written.emplace_back(file.name), file.bytes);
    if (!subject.record.envelope)
        remove(envelope, ignored);
    return written;
}

} // namespace

ExportResult exportCertificate(const ExportRequest& request, const Backends& backends,
                               const Job& job)
{
    if (!request.table.empty() && request.format != ExportFormat::Csv)
        throw Error(ErrorKind::BadInput, text::exportTableNeedsCsv());
    job.stage(text::exportReading(request.source));
    const ExportSubject subject = findExportSubject(request, backends, job);
    ExportResult result{.stale = subject.whyStale().has_value(),
                        .altered = subject.whyAltered.has_value(),
                        .warnings = warningsOn(subject)};
    for (const HarnessEvidence& harness : subject.harnesses)
        result.harnesses.push_back(harness.certificate.plan);

    const Path output = absolutePath(request.output);
    job.stage(text::exportWriting(output));
    if (isFolder(request.format)) {
        const auto pack = request.format == ExportFormat::Bundle ? bundleOf : ossFuzzFolderOf;
        const PackedFolder folder = pack(subject, backends);
        job.throwIfCancelled();
        result.files = writeExportFolder(output, folder.files);
        std::ranges::copy(folder.warnings, std::back_inserter(result.warnings));
    } else if (request.format == ExportFormat::Json) {
        result.files = writeJson(subject, output);
    } else {
        writeExportFile(output, reportText(subject, request, backends), subject.madeFrom);
        result.files = {output};
    }
    return result;
}

std::vector<std::string> commandFor(const ExportRequest& request)
{
    std::vector<std::string> command{"assay",
                                     "export",
                                     absolutePath(request.source),
                                     "--format",
                                     std::string(wordFor(request.format)),
                                     "--output",
                                     absolutePath(request.output)};
    if (!request.target.empty())
        command.push_back("--name=" + request.target);
    if (!request.table.empty())
        command.push_back("--table=" + request.table);
    if (request.project != ExportRequest().project)
        command.insert(command.end(), {"-o", absolutePath(request.project)});
    return command;
}

} // namespace assay
