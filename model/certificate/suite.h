// One certificate over the harnesses that a batch shipped.
#pragma once

#include "model/certificate/certificate.h"

namespace assay {

struct SuiteMember {
    Certificate certificate;
    std::vector<FileDigest> files; // as shipped, relative to the suite's folder; the harness first

    bool operator==(const SuiteMember&) const = default;
};

struct SuiteCertificate {
    std::string target;
    std::string assayVersion;
    std::string issuedAt;              // ISO 8601, UTC
    std::optional<std::int64_t> edges; // that the harnesses cover between them
    std::vector<BlindSpot> cannotFind; // an entry that holds for only some harnesses names them
    std::vector<SuiteMember> harnesses;

    // That of its weakest harness. A suite with none is refused.
    CertificateVerdict verdict() const;

    bool operator==(const SuiteCertificate&) const = default;
};

using AnyCertificate = std::variant<Certificate, SuiteCertificate>;

// The one harness's, or each of the suite's. They point into `any`.
std::vector<const Certificate*> certificatesIn(const AnyCertificate& any);

} // namespace assay
