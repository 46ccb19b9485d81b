// One plan's part in a batch.
#pragma once

#include "engine/certify/rig.h"

namespace assay {

struct Trial {
    StoredPlan stored;
    bool blocked = false; // by a static gate
    int prunings = 0;     // calls that were taken out of a proposed plan to make this one
    std::optional<Certified> measured;
    Path certificateFile;
    std::optional<Error> failure;          // why its last campaign could not be run
    bool searched = false;                 // the search made it, and has judged its crashes
    std::optional<Message> doubt;          // why the search holds it back
    std::optional<std::string> dictionary; // in place of the library's
    bool finished = false;                 // `measured` has been through the costly gates

    const Plan& plan() const { return stored.plan; }
};

} // namespace assay
