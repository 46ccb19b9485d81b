// Opens Harness Forge's .hir.json 1.0. What has no meaning here goes to Plan::carried.
#pragma once

#include "model/format/json/json_node.h"
#include "model/plan/plan.h"

namespace assay {

// Its `schema_version` may be left out, so such a plan is known by its keys.
bool isForgePlan(const JsonNode& root);

Plan importForgePlan(const JsonNode& root);

} // namespace assay
