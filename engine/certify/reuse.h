// Knows when certifying a plan again could only repeat its stored certificate.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "engine/project/project.h"

namespace assay {

class Reuse {
public:
    // Reads all that the gates would depend on, which builds the library if the cache lacks it.
    // Throws as certify() does.
    Reuse(const StoredPlan& stored, const CertifyRequest& request, const Backends& backends,
          Project& project, const Job& job);

    // The plan's certificate, if it was issued under the same conditions and is as it was written.
    std::optional<StoredCertificate> certificate() const;

    void remember(const Path& certificateFile) const;

private:
    const StoredPlan& m_stored;
    Project& m_project;
    Path m_note; // named by the conditions; it holds the digest of the certificate's file
};

} // namespace assay
