// Chooses one of the libraries that a project builds.
#pragma once

#include "engine/target/build_systems.h"

namespace assay {

struct ChosenLibrary {
    DescribedLibrary library; // with the sources and link libraries of its parts
    std::vector<std::string> others;
};

// The one that is `wanted`. With no such wish: not a test's or tool's, installed, named as the
// project is, and the largest, in that order. Where there is only one, `wanted` may be any name.
ChosenLibrary chooseLibrary(const BuildDescription& build, const std::string& wanted,
                            const BuildPlace& place);

} // namespace assay
