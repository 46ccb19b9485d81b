// Finds the commit that brought a finding in.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/finding.h"

namespace assay {

struct BisectRequest {
    FindingId finding = 0;
    std::string good;         // a revision without the fault; empty: one is looked for
    std::string bad = "HEAD"; // and one with it
    Path root;                // a checkout with the history; empty: the library's own folder
    RunOptions options;

    bool operator==(const BisectRequest&) const = default;
};

// Returns the finding as stored, with its bisection. Throws Error if `good` has the fault or `bad`
// lacks it. The user's repository is only read.
Finding bisectFinding(const BisectRequest& request, const Backends& backends, const Job& job);

std::vector<std::string> commandFor(const BisectRequest& request);

} // namespace assay
