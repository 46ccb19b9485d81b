#include "engine/export/export.h"

#include "app/cli/verbs/verb.h"
#include "model/message/texts/export.def"

namespace assay::cli {
namespace {

Take intoFormat(std::optional<ExportFormat>& format)
{
    return [&format](const std::string& given) {
        format = given == "md" ? ExportFormat::Markdown : fromWord<ExportFormat>(given);
        if (!format)
            throw Error(ErrorKind::BadInput,
                        given == "pdf" ? text::exportPdfInWindow() : text::exportBadFormat(given));
    };
}

std::optional<ExportFormat> formatByExtension(const Path& output)
{
    const std::string extension = output.extension();
    if (extension == ".md")
        return ExportFormat::Markdown;
    const auto format = fromWord<ExportFormat>(extension.substr(extension.empty() ? 0 : 1));
    return format && !isFolder(*format) ? format : std::nullopt;
}

ExportRequest exportArguments(const Invocation& invocation)
{
    ExportRequest request;
    std::optional<ExportFormat> format;
    const Syntax syntax{
        {{"CERTIFICATE|PLAN|PROJECT", text::helpExportSource(), into(request.source)}},
        {{"--format", "FORMAT", text::helpExportFormat(), intoFormat(format)},
         {"--output", "PATH", text::helpExportOutput(), into(request.output)},
         {"--name", "NAME", text::helpExportName(), into(request.target)},
         {"--table", "KEY", text::helpExportTable(), into(request.table)}}};
    request.project = invocation.parse(syntax).project;
    if (request.source.empty())
        throw invocation.missing(syntax.operands.front().name);
    if (request.output.empty())
        throw invocation.missing("--output PATH");
    if (!format)
        format = formatByExtension(request.output);
    if (!format)
        throw invocation.missing("--format FORMAT");
    request.format = *format;
    return request;
}

} // namespace

Answer runExport(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const ExportRequest request = exportArguments(invocation);
    const ExportResult result = exportCertificate(request, backends, job);

    Page page;
    for (const Message& warning : result.warnings)
        page.paragraph({warning, Tone::Caution});
    page.paragraph(text::exportWritten(absolutePath(request.output)));

    const auto said = [](const Message& message) { return Json(inWords(message)); };
    return {Exit::Yes,
            {{"format", wordFor(request.format)},
             {"output", pathJson(request.output)},
             {"files", arrayOf(result.files, pathJson)},
             {"harnesses", result.harnesses},
             {"stale", result.stale},
             {"altered", result.altered},
             {"warnings", arrayOf(result.warnings, said)}},
            page};
}

} // namespace assay::cli
