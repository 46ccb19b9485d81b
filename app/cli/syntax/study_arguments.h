// The flags that the verbs on statistics share.
#pragma once

#include "app/cli/syntax/syntax.h"
#include "engine/comparison/study.h"

namespace assay::cli {

Take intoPaths(std::vector<Path>& paths);

std::vector<Flag> comparisonFlags(StudyOptions& options);
std::vector<Flag> ruleFlags(std::optional<double>& warmUpSeconds,
                            std::map<StoppingRule, double>& thresholds);

} // namespace assay::cli
