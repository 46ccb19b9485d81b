// Exports the certificate of a harness or of a suite, as a report or with all that builds it.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/spelling.h"

namespace assay {

enum class ExportFormat { Json, Markdown, Html, Csv, Bundle, OssFuzz };
constexpr auto wordsOf(ExportFormat)
{
    return words("json", "markdown", "html", "csv", "bundle", "oss-fuzz");
}

constexpr bool isFolder(ExportFormat format)
{
    return format == ExportFormat::Bundle || format == ExportFormat::OssFuzz;
}

struct ExportRequest {
    Path source; // a certificate, a plan, a shipped folder or a project
    ExportFormat format = ExportFormat::Html;
    Path output;
    std::string target;         // of a project that has several
    std::string table;          // the key of the only table that CSV is to hold
    Path project = "assay-out"; // where a plan outside any project may have its certificate

    bool operator==(const ExportRequest&) const = default;
};

struct ExportResult {
    std::vector<Path> files; // absolute
    std::vector<std::string> harnesses;
    bool stale = false;
    bool altered = false;
    std::vector<Message> warnings;
};

// It builds and runs nothing. Throws Error, and then has written nothing.
ExportResult exportCertificate(const ExportRequest& request, const Backends& backends,
                               const Job& job);

std::vector<std::string> commandFor(const ExportRequest& request);

} // namespace assay
