// Reads and writes campaign files with yaml-cpp.
#pragma once

#include "engine/campaign/campaign_file.h"

namespace assay {

class YamlCampaigns : public CampaignFileReader {
public:
    CampaignFile parse(std::string_view yaml, const Path& file) const override;
    std::string write(const CampaignSpec& spec) const override;
};

} // namespace assay
