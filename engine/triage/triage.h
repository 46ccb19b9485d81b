// Crashes to findings: replays them, groups them by cause, then minimises and judges each group.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/finding/finding.h"

namespace assay {

struct TriageRequest {
    // A plan, a harness source or a built program. With none, and no logs or findings either, the
    // crashes are those in the project's certificates.
    Path subject;
    std::vector<std::string> arguments; // of a built program: `@@` is the input's file
    std::vector<Path> inputs;           // files or folders
    std::vector<Path> logs;             // files of a detector's output
    std::string pastedLog;
    std::vector<FindingId> findings; // of the project, to be minimised and judged again
    TargetRequest target;
    RunOptions options;
    std::vector<std::string> sanitizers;    // empty: the plan's, or address and undefined
    std::optional<int> timeoutSeconds;      // for one input; by default the plan's, or 10
    std::optional<double> campaignSeconds;  // that the fuzzer ran for, which the audit asks
    std::vector<std::string> ignoredFrames; // are added to the project's list
    Path knownBugs;                         // likewise
    bool groupOnly = false;

    bool operator==(const TriageRequest&) const = default;
};

// An input or a log that is in no finding.
struct PassedOver {
    Path file; // empty for a pasted log
    Message why;
};

struct TriageResult {
    std::vector<Finding> findings; // that these crashes are in, by id
    std::int64_t inputsRun = 0;
    std::vector<PassedOver> passedOver;
    std::vector<Message> remarks;
    FindingGateResults audit; // empty when it only grouped
    bool interrupted = false;
};

// Is told, from any of the job's threads, of findings that are new or changed in the store.
using FindingsStored = std::function<void(const std::vector<FindingId>&)>;

// On a stop it returns what is done, which is in the store too; it throws Cancelled only if nothing
// is. The user's files are only read.
TriageResult triage(const TriageRequest& request, const Backends& backends, const Job& job,
                    const FindingsStored& stored = {});

std::vector<std::string> commandFor(const TriageRequest& request);

} // namespace assay
