// Exports findings as a report, or as a folder that reproduces them.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/finding.h"
#include "model/report/document.h"

namespace assay {

enum class FindingFormat { Markdown, Html, Csv, Sarif, Source, Folder };
constexpr auto wordsOf(FindingFormat)
{
    return words("markdown", "html", "csv", "sarif", "c", "folder");
}

struct FindingExportRequest {
    std::vector<FindingId> findings; // empty: all of the project's
    FindingFormat format = FindingFormat::Markdown;
    Path output;
    RunOptions options;

    bool operator==(const FindingExportRequest&) const = default;
};

// Returns the absolute paths of what it wrote. It runs a plan's input, to learn which calls it
// makes.
std::vector<Path> exportFindings(const FindingExportRequest& request, const Backends& backends,
                                 const Job& job);

// The same report, for the workbench to set as PDF. The format and the output play no part.
doc::Document findingsDocument(const FindingExportRequest& request, const Backends& backends,
                               const Job& job);

std::vector<std::string> commandFor(const FindingExportRequest& request);

} // namespace assay
