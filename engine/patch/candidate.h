// A harness that is yet to be tried against a patch.
#pragma once

#include "engine/certify/authored.h"

namespace assay::patch {

struct PatchCandidate {
    Plan plan;                       // of a harness that somebody wrote, its lift
    std::vector<std::string> inputs; // that its producer found for it
    bool isUsers = false;

    // Of a harness that somebody wrote. It has no lift if it could not be graded.
    std::optional<SourceFile> source;
    std::optional<AuthoredHarness> lifted;
};

} // namespace assay::patch
