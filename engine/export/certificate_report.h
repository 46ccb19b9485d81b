// The certificate of a harness or of a suite, as a report for someone who has no Assay.
#pragma once

#include "engine/export/subject.h"
#include "model/report/document.h"

namespace assay {

inline constexpr std::size_t exhibitsWorthReading = 30; // of one list

doc::Document reportOn(const ExportSubject& subject,
                       std::size_t mostExhibits = exhibitsWorthReading);

// What no reader may miss: any warning, the verdict, and what cannot be found.
doc::Blocks summaryOf(const ExportSubject& subject);

} // namespace assay
