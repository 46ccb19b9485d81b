// Tries findings on new sources, to see which are fixed.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/finding.h"

namespace assay {

struct RecheckRequest {
    std::vector<FindingId> findings; // empty: all of the project's
    Path root;                       // another checkout; empty: the sources as they are now
    RunOptions options;

    bool operator==(const RecheckRequest&) const = default;
};

// Returns them as stored, each with its new result last among its rechecks. A status is a person's
// to set, and stays.
std::vector<Finding> recheckFindings(const RecheckRequest& request, const Backends& backends,
                                     const Job& job);

std::vector<std::string> commandFor(const RecheckRequest& request);

} // namespace assay
