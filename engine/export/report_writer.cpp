#include "engine/export/report_writer.h"

#include "engine/export/illustrated_report.h"
#include "model/message/error.h"
#include "model/message/texts/export.def"

namespace assay {
namespace {

const ReportWriter& writerOf(ReportFormat format, const Backends& backends)
{
    for (const auto& writer : backends.reportWriters) {
        if (writer->format() == format)
            return *writer;
    }
    throw Error(ErrorKind::CannotRun, text::exportNoWriter(wordFor(format)));
}

} // namespace

std::string ReportWriter::writeIllustrated(const doc::IllustratedReport& report) const
{
    doc::Document document{report.title, report.subtitle};
    for (const doc::Chapter& chapter : report.chapters) {
        document.blocks.emplace_back(doc::Heading{chapter.title, chapter.level});
        for (const doc::Part& part : chapter.parts) {
            if (const auto* blocks = std::get_if<doc::Blocks>(&part))
                document.blocks.insert(document.blocks.end(), blocks->begin(), blocks->end());
        }
    }
    return write(document);
}

std::string writeReport(const doc::Document& document, ReportFormat format,
                        const Backends& backends)
{
    return writerOf(format, backends).write(document);
}

std::string writeIllustratedReport(const doc::IllustratedReport& report, ReportFormat format,
                                   const Backends& backends)
{
    return writerOf(format, backends).writeIllustrated(report);
}

} // namespace assay
