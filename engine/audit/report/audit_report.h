// An audit as its user wants it: without what comments and a baseline excuse, with certificates,
// and written out.
#pragma once

#include "engine/audit/audit.h"
#include "engine/certify/certify.h"

namespace assay {

enum class AuditFormat { Sarif, Json, Text };

struct AuditOutput {
    AuditFormat format{};
    Path file;

    bool operator==(const AuditOutput&) const = default;
};

struct AuditReportRequest {
    AuditRequest audit; // its `jobs` are those of `options`
    RunOptions options;
    Path baseline;    // these three may be empty
    Path newBaseline; // what is written to it counts as known
    Path plansFolder;
    std::vector<AuditOutput> outputs;
    Severity failOn = Severity::Block;

    bool certify = false; // the rest is as in CertifyRequest
    double campaignSeconds = CertifyRequest().campaignSeconds;
    bool positiveControl = true;
    std::vector<Detector> profiles;
    Path signingKey;

    bool operator==(const AuditReportRequest&) const = default;
};

// Whether a violation counts, and why not.
enum class Score { Counts, Unverified, Suppressed, InBaseline };

struct ScoredViolation : LocatedViolation {
    Score score = Score::Counts;
    std::string justification; // that its comment gives
    std::string fingerprint;   // of its code, its subject and the text of its line
};

struct ScoredHarness {
    HarnessAudit audit;
    std::vector<ScoredViolation> violations;
    std::vector<SourceLocation> idleComments; // which suppress nothing
    int fixed = 0;                            // entries of the baseline that no longer occur
    std::variant<std::monostate, CertifyResult, Error> certification;

    int count(Severity severity) const; // of those that count
    int count(Score score) const;       // of blocks and warnings
    bool isRefused() const;             // by its certificate
};

struct AuditReport {
    Path root;
    std::vector<ScoredHarness> files;
    bool hasBaseline = false;
    std::vector<Path> written;
};

// Is called as each file is graded and again as it is certified, from one thread at a time.
using ScoredSink = std::function<void(const ScoredHarness&)>;

// Throws as auditHarnesses does, and for a baseline that cannot be read.
AuditReport reportAudit(const AuditReportRequest& request, const Backends& backends, const Job& job,
                        const ScoredSink& onFile = {});

// The request's new baseline, plans and outputs, from a report that is already made.
void writeAuditFiles(AuditReport& report, const AuditReportRequest& request);

// A violation of at least that severity counts, or a certificate is refused.
bool failsAudit(const AuditReport& report, Severity failOn);

// The checkout around the paths, or else the folder that holds them all.
Path auditRootOf(const std::vector<Path>& paths);

AuditFormat auditFormatOf(const Path& file); // by its name

std::vector<std::string> commandFor(const AuditReportRequest& request);

} // namespace assay
