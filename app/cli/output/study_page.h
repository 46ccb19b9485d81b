// The conclusions and tables of a study, for a person and for a script.
#pragma once

#include "app/cli/output/json.h"
#include "engine/comparison/study.h"

namespace assay::cli {

void addTable(Page& page, const TitledTable& titled);
void addSection(Page& page, const StudySection& section); // all but its charts
Json conclusionsJson(const StudySection& section);

} // namespace assay::cli
