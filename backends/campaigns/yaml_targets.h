// Reads the entries of a campaign file's `fuzz_targets`.
#pragma once

#include "backends/campaigns/yaml_value.h"

namespace assay {

CampaignTarget readTarget(const YamlValue& entry);

} // namespace assay
