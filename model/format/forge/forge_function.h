// Harness Forge's types, apis and contracts.
#pragma once

#include "model/format/forge/forge_fields.h"

namespace assay {

Type importForgeType(const JsonNode& node, Carried& carried);
Function importForgeFunction(const JsonNode& node, Carried& carried);

} // namespace assay
