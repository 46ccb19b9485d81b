// Packs C and C++ harnesses for libFuzzer, on their own or as OSS-Fuzz expects them.
#pragma once

#include "engine/export/packager.h"

namespace assay::source {

class CPackager : public Packager {
public:
    std::vector<ExportedFile> bundle(const HarnessKit& kit,
                                     const Relocation& relocation) const override;
    ExportedFile suiteScript(std::span<const HarnessKit> kits) const override;
    std::vector<ExportedFile> ossFuzzFolder(std::span<const HarnessKit> kits,
                                            const Relocation& relocation,
                                            const std::string& checkout) const override;
};

} // namespace assay::source
