// The formats that a report can be written in.
#pragma once

#include "engine/export/report_writer.h"

namespace assay {

// CommonMark, with GitHub's tables.
std::shared_ptr<ReportWriter> makeMarkdownWriter();

// One file, with no script and nothing to fetch.
std::shared_ptr<ReportWriter> makeHtmlWriter();

// RFC 4180. The tables that have a key become one, under the titles of all their columns.
std::shared_ptr<ReportWriter> makeCsvWriter();

} // namespace assay
