// The engine's requests as jobs of the window, each with its title and its line on the result.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/requests.h"
#include "ui/session/jobs.h"

namespace assay::ui {

// The name that the target will be known by.
QString nameOf(const TargetRequest& request);

JobSpec proposeJob(const ProposeRequest& request, const Backends& backends);
JobSpec batchJob(const BatchRequest& request, const Backends& backends);
JobSpec reachJob(const ReachRequest& request, const Backends& backends);
JobSpec certifyJob(const std::vector<CertifyRequest>& requests, const Backends& backends);

} // namespace assay::ui
