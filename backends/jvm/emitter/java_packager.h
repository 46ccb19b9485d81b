// Packs Java harnesses for export: as bundles, and as a project for OSS-Fuzz.
#pragma once

#include "engine/export/packager.h"

namespace assay::java {

class JavaPackager final : public Packager {
public:
    std::vector<ExportedFile> bundle(const HarnessKit& kit,
                                     const Relocation& relocation) const override;
    ExportedFile suiteScript(std::span<const HarnessKit> kits) const override;
    std::vector<ExportedFile> ossFuzzFolder(std::span<const HarnessKit> kits,
                                            const Relocation& relocation,
                                            const std::string& checkout) const override;
};

} // namespace assay::java
