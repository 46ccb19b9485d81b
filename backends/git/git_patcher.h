// Applies patches with `git apply`, and compares trees with `git diff`.
#pragma once

#include "engine/patch/patcher.h"

namespace assay {

class GitPatcher : public Patcher {
public:
    std::vector<Message> apply(const Patching& patching,
                               const std::stop_token& stop) const override;
    void restore(const Path& root, const std::string& revision, const Path& copy,
                 const std::stop_token& stop) const override;
    Diff compare(const Path& before, const Path& after, const std::stop_token& stop) const override;
};

} // namespace assay
