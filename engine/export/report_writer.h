// Sets a report in one file format.
#pragma once

#include "engine/backends.h"
#include "model/report/document.h"

namespace assay {

namespace doc {
struct IllustratedReport;
} // namespace doc

enum class ReportFormat { Markdown, Html, Csv };
constexpr auto wordsOf(ReportFormat)
{
    return words("markdown", "html", "csv");
}

class ReportWriter {
public:
    virtual ~ReportWriter() = default;

    virtual ReportFormat format() const = 0;

    // The whole file, in UTF-8. Nothing that the document says becomes markup or a formula.
    virtual std::string write(const doc::Document& document) const = 0;

    // Unless the format can do better, its headings, text and tables alone.
    virtual std::string writeIllustrated(const doc::IllustratedReport& report) const;
};

std::string writeReport(const doc::Document& document, ReportFormat format,
                        const Backends& backends);
std::string writeIllustratedReport(const doc::IllustratedReport& report, ReportFormat format,
                                   const Backends& backends);

} // namespace assay
