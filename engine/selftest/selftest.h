// Runs the pipeline from end to end on the example library, to show that this installation works.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/verdict/verdict.h"

namespace assay {

struct SelftestRequest {
    TargetRequest example; // a library with a planted defect
    RunOptions options;
    bool quick = false; // with no fuzzing
};

struct SelftestStage {
    std::string id;
    Message title;
    Outcome outcome = Outcome::NotRun;
    Message detail;
};

struct SelftestResult {
    std::vector<SelftestStage> stages; // always all of them, in order
    bool toolMissing = false;

    int count(Outcome outcome) const;
};

// An error in a stage is that stage's failure, and the stages that need it do not run.
SelftestResult selftest(const SelftestRequest& request, const Backends& backends, const Job& job);

} // namespace assay
