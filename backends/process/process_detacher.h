// Starts the `assay` that is installed beside the running program.
#pragma once

#include "engine/campaign/detacher.h"

namespace assay {

class ProcessDetacher : public Detacher {
public:
    void startAssay(const std::vector<std::string>& arguments, const Path& log) const override;
};

} // namespace assay
