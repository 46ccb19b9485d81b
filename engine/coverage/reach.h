// How much of a library its plans get to: `assay reach`, and the Coverage view.
#pragma once

#include "engine/backends.h"
#include "engine/coverage/report.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "engine/project/project.h"

namespace assay {

struct ReachResult {
    std::string target;
    Reach reach;
    std::optional<Coverage> coverage; // if it was asked for
};

// Keeps its results in the project, if that has this target. It makes no project, and runs none of
// the library's code unless it is to measure.
ReachResult findReach(const ReachRequest& request, const Backends& backends, const Job& job);

struct SavedReach {
    bool hasSuite = false;
    std::optional<Reach> reach;
    std::optional<Coverage> coverage;
    std::optional<Message> reachStale; // why it no longer describes the sources or plans
    std::optional<Message> coverageStale;
};

// What findReach last kept. It only reads files.
SavedReach savedReach(Project& project, const StoredTarget& target);

} // namespace assay
