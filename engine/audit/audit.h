// Lifts other people's harnesses into plans, and grades them with the static gates.
#pragma once

#include "engine/audit/harness_audit.h"
#include "engine/backends.h"
#include "engine/jobs/job.h"

namespace assay {

inline constexpr std::size_t largestHarness = 2 * mebibyte;

struct AuditRequest {
    std::vector<Path> paths; // files, and folders to search for C, C++ and Java
    TargetRequest target;    // all optional. Headers and sources give real contracts
    int jobs = 0;            // 0: every core

    // False: of the machine's headers only those of C, C++ and POSIX are read, so that the result
    // does not depend on what is installed.
    bool usesInstalledHeaders = true;

    bool operator==(const AuditRequest&) const = default;
};

// Called as each file is done, from any of the job's threads but from one at a time.
using AuditSink = std::function<void(const HarnessAudit&)>;

// One result for each file named and each source found, sorted by path. A bad file costs only its
// own result. Throws Error(BadInput) for a path that is not there, or a target that does not parse.
std::vector<HarnessAudit> auditHarnesses(const AuditRequest& request, const Backends& backends,
                                         const Job& job, const AuditSink& onFile = {});

} // namespace assay
