// Findings as a report that a maintainer can act on.
#pragma once

#include "engine/followup/reproducer.h"
#include "model/report/document.h"

namespace assay {

struct ReportedFinding {
    Finding finding;
    std::variant<Reproducer, Message> reproducer; // or why there is none
};

doc::Document findingsReport(std::span<const ReportedFinding> findings);

Message headlineOf(const Finding& finding); // "F-0001: heap-buffer-overflow in parse"

// What it was not shown to be. One that was only grouped has not been shown to be anything.
std::vector<Message> unprovedOf(const Finding& finding);

} // namespace assay
