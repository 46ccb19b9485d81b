// What changed between two certificates, and whether coverage or reach has dropped.
#pragma once

#include "model/certificate/suite.h"
#include "model/file/files.h"

namespace assay {

// Two campaigns on the same code do not cover quite the same edges.
inline constexpr double usualTolerancePercent = 2;

struct DiffRequest {
    Path before;
    Path after;
    double tolerancePercent = usualTolerancePercent; // for the figures that a campaign measures

    bool operator==(const DiffRequest&) const = default;
};

enum class ChangeKind { Coverage, Reach, Verdict, Gate, CannotFind, Fault, Harness, Source, Setup };
constexpr auto wordsOf(ChangeKind)
{
    return words("coverage", "reach", "verdict", "gate", "cannot_find", "fault", "harness",
                 "source", "setup");
}

struct CertificateChange {
    ChangeKind kind{};
    std::string subject;               // `edges`, `D4`, a file
    std::optional<std::string> before; // none: absent, or not measured
    std::optional<std::string> after;
    Message message;
    bool dropped = false; // coverage or reach fell, by more than the tolerance
};

struct CertificateDiff {
    std::vector<CertificateChange> changes; // coverage and reach first
    std::vector<Message> notes;

    bool dropped() const;
};

CertificateDiff diffCertificates(const AnyCertificate& before, const AnyCertificate& after,
                                 double tolerancePercent = usualTolerancePercent);

// Reads certificates or their envelopes. Throws Error.
CertificateDiff diffCertificates(const DiffRequest& request);

std::vector<std::string> commandFor(const DiffRequest& request);

} // namespace assay
