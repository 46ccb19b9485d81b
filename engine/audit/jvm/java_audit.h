// The part of an audit that is about Jazzer harnesses.
#pragma once

#include "engine/audit/harness_audit.h"
#include "engine/backends.h"
#include "engine/jobs/job.h"

namespace assay {

// A class file, a jar or a .java file.
bool isJavaHarnessFile(const Path& file);

struct JavaAuditRequest {
    std::vector<Path> files;
    std::vector<Path> named; // by the user, as against found in a folder
    Target library;
    bool needsJdk = true; // else without one the files are listed as unreadable
};

// One result for each harness, and for each named file that holds none. A source that was only
// found gives way to its class.
std::vector<HarnessAudit> auditJavaHarnesses(const JavaAuditRequest& request,
                                             const Backends& backends, const Job& job);

} // namespace assay
