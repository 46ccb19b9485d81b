// Reads and bisects a repository with git.
#pragma once

#include "engine/followup/history.h"

namespace assay {

class GitHistory : public History {
public:
    std::string commitOf(const Path& folder, const std::stop_token& stop) const override;
    std::unique_ptr<HistoryCopy> copyOf(const Path& folder, const Path& scratchParent,
                                        const std::stop_token& stop) const override;
};

} // namespace assay
