// Runs a stored finding's inputs again, on its own subject or on a changed one.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "engine/triage/finding_store.h"

namespace assay {

class Retrial {
public:
    // Throws Error if there is no project.
    Retrial(const RunOptions& options, Backends backends, Job job);

    FindingStore& store() const { return *m_store; }
    Path cacheFolder() const { return m_store->folder() / "cache"; }

    // Each throws Error if there is no such thing. No ids means every finding.
    Finding finding(FindingId id) const;
    std::vector<Finding> findings(const std::vector<FindingId>& ids) const;
    std::string bestInputOf(const Finding& finding) const;

    // Fixed only if every input that is tried runs clean, as often as the fault's rate calls for.
    // A subject that cannot be built or run is NotRun.
    FindingRecheck replay(const Finding& finding, const FindingOrigin& origin,
                          std::size_t mostInputs) const;

private:
    FindingRecheck replayOrThrow(const Finding& finding, const FindingOrigin& origin,
                                 std::size_t mostInputs) const;

    std::shared_ptr<FindingStore> m_store;
    Backends m_backends;
    Job m_job;
    int m_workers;
};

// `assay VERB ID... -o PROJECT`
std::vector<std::string> commandOn(const std::string& verb, const std::vector<FindingId>& ids,
                                   const RunOptions& options);

} // namespace assay
