// Writes a study as files that can be sent.
#pragma once

#include "engine/comparison/study.h"

namespace assay {

struct CampaignReportRequest {
    std::vector<CampaignPlace> campaigns; // at least one; they are only read
    Path folder; // empty: `report` in the campaign's folder, and for several, `assay-comparison`
                 // here
    StudyOptions options;
};

// The first of the files is `index.html`, which holds all that it shows. Beside it go the pages of
// line coverage that it links to, each chart as SVG, the tables as CSV, and each trial in the
// published CSV form.
std::vector<Path> writeCampaignReport(const CampaignReportRequest& request,
                                      const Backends& backends, const Job& job);

std::vector<std::string> commandFor(const CampaignReportRequest& request);

} // namespace assay
