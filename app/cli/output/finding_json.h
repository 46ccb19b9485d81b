// A finding under --json.
#pragma once

#include "app/cli/output/json.h"
#include "model/finding/finding.h"

namespace assay::cli {

// `project` is the folder that its kept inputs are relative to. What was not measured is null.
Json findingJson(const Finding& finding, const Path& project);
Json findingsJson(const std::vector<Finding>& findings, const Path& project);

} // namespace assay::cli
