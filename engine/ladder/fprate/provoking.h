// Builds a broken plan whatever the static gates say, makes it crash, and has triage judge that.
#pragma once

#include "engine/ladder/fprate/fprate.h"
#include "engine/run/fuzzer.h"

namespace assay {

struct Provocation {
    const Plan& sound;
    const Plan& broken;
    const FuzzRequest& campaign;
    Path cacheFolder;
    bool asSource = false;
};

// The crash, or why there is none.
std::variant<ProvokedCrash, Message> provoke(const Provocation& provocation,
                                             const Backends& backends, const Job& job);

} // namespace assay
