// The body of a certificate's report: gates, detectors, faults, platforms and the build.
#pragma once

#include "model/certificate/certificate.h"
#include "model/report/document.h"

namespace assay {

struct SectionSetting {
    std::string subject; // of each table
    int level = 1;       // of each section's heading
    std::size_t mostExhibits = 0;
};

doc::Blocks evidenceSections(const Certificate& certificate, const SectionSetting& setting);

Message labelOf(Gate gate); // "S2 Contract"
Message figureOf(const std::optional<std::int64_t>& figure);

} // namespace assay
