#include "engine/export/report_writer.h"

#include "model/message/error.h"
#include "model/message/texts/export.def"

namespace assay {

std::string writeReport(const doc::Document& document, ReportFormat format,
                        const Backends& backends)
{
    for (const auto& writer : backends.reportWriters) {
        if (writer->format() == format)
            return writer->write(document);
    }
    throw Error(ErrorKind::CannotRun, text::exportNoWriter(wordFor(format)));
}

} // namespace assay
