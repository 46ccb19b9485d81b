// The calls that a finding's plan or harness makes into the library for one input.
#pragma once

#include "engine/backends.h"
#include "engine/explain/explanation.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/finding.h"

namespace assay {

struct FindingCallsRequest {
    FindingId finding = 0;
    Path input; // by default its smallest
    RunOptions options;
};

struct FindingCalls {
    Plan plan; // empty for a harness's source, which has no slices
    std::string input;
    Explanation explanation;
};

// Of a harness's source it gives the calls that blame can wrap, and only for an input that has the
// finding's fault. Throws Error, with the reason, if there is nothing to show.
FindingCalls callsOfFinding(const FindingCallsRequest& request, const Backends& backends,
                            const Job& job);

std::vector<std::string> commandFor(const FindingCallsRequest& request);

} // namespace assay
