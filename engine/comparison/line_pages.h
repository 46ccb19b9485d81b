// The pages of a report that show a target's sources, with the trials in which each line ran.
#pragma once

#include "engine/comparison/contest.h"
#include "engine/export/illustrated_report.h"

namespace assay {

struct LinePage {
    std::string file; // of the sources, without the folders that all share
    Message summary;
    doc::IllustratedReport report;
};

// `wayBack` is the address of the report, from such a page. A file that differs between campaigns
// has a page for each of its texts.
std::vector<LinePage> linePagesOf(const Contest& contest, const std::string& wayBack,
                                  const Backends& backends);

} // namespace assay
