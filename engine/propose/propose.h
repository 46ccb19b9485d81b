// From headers to plans that the static gates have judged.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "engine/project/project.h"
#include "engine/rank/ranking.h"

namespace assay {

struct Proposal {
    TargetId targetId = 0;
    Target target;
    Api api;
    std::vector<StoredPlan> plans; // as the producers gave them
    Ranking ranking;               // of these plans
};

// Stores the target, its API model and the plans. Throws Error(BadInput), with the compiler's
// diagnostic, for a header that is missing or does not parse.
Proposal propose(const ProposeRequest& request, const Backends& backends, const Job& job);

struct Library;
Library readForProposing(const ProposeRequest& request, const Backends& backends, const Job& job);

// The same for a library that has been read. Marks its functions that cannot be called.
Proposal proposeFor(Library& library, const ProposeRequest& request, Project& project,
                    const Job& job);

Ranking rankingOf(const Proposal& proposal, Project& project);

} // namespace assay
