// Turns Harness Forge's flat list of ops into a plan's tree of steps.
#pragma once

#include "model/format/forge/forge_fields.h"

namespace assay {

// Fills the body of a plan whose target, functions and variables have been read.
void importForgeSequence(const std::vector<JsonNode>& ops, Plan& plan);

} // namespace assay
