// CMake, Meson, autotools and Make, as this machine has them.
#pragma once

#include "engine/target/build_systems.h"

namespace assay {

// Of a project's build systems, the first in that order that works is used.
class InstalledBuildSystems : public BuildSystems {
public:
    void requireProject(const Path& folder) const override;
    BuildDescription describe(const BuildPlace& place, const Device& device,
                              const Job& job) const override;
};

} // namespace assay
