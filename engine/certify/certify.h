// Takes a plan through every gate to a certificate.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "engine/project/project.h"

namespace assay {

struct CertifyResult {
    PlanId plan = 0;
    StoredCertificate stored;
    bool reused = false;  // nothing had changed, so no gate ran
    bool couldRun = true; // false: something on this machine kept every input from running
};

// Adds the plan to the project if it is not there, and stores its certificate, unless the one that
// it has was issued under the same conditions. Throws Error when the compiler is missing
// (CannotRun) or the library does not compile (BadInput).
CertifyResult certify(const CertifyRequest& request, const Backends& backends, const Job& job);

// Why a certificate no longer describes this plan or the sources on disk; none if it still does.
std::optional<Message> whyStale(const Certificate& certificate, const Plan& plan);

} // namespace assay
