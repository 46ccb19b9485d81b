// The long work on findings as jobs of the window, each with its line on the result.
#pragma once

#include "engine/followup/bisect.h"
#include "engine/followup/debugger.h"
#include "engine/followup/export_findings.h"
#include "engine/followup/finding_calls.h"
#include "engine/followup/recheck.h"
#include "engine/ladder/fprate/fprate.h"
#include "engine/triage/triage.h"
#include "ui/session/jobs.h"

namespace assay::ui {

JobSpec triageJob(const TriageRequest& request, const Backends& backends);
JobSpec recheckJob(const RecheckRequest& request, const Backends& backends);
JobSpec bisectJob(const BisectRequest& request, const Backends& backends);
JobSpec debugJob(const DebugRequest& request, const Backends& backends);
JobSpec fprateJob(const FprateRequest& request, const Backends& backends);
JobSpec findingsExportJob(const FindingExportRequest& request, const Backends& backends);

// The request's format plays no part. Only the workbench sets pages, so it has no command.
JobSpec findingsPdfJob(const FindingExportRequest& request, const Backends& backends);

// `result` is the job's until it has ended.
JobSpec traceJob(const FindingCallsRequest& request, const Backends& backends,
                 const std::shared_ptr<FindingCalls>& result);

} // namespace assay::ui
