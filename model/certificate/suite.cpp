#include "model/certificate/suite.h"

namespace assay {

CertificateVerdict SuiteCertificate::verdict() const
{
    auto weakest = harnesses.empty() ? CertificateVerdict::Refused : CertificateVerdict::Certified;
    for (const SuiteMember& member : harnesses)
        weakest = std::max(weakest, member.certificate.verdict());
    return weakest;
}

std::vector<const Certificate*> certificatesIn(const AnyCertificate& any)
{
    if (const auto* one = std::get_if<Certificate>(&any))
        return {one};
    std::vector<const Certificate*> all;
    for (const SuiteMember& member : std::get<SuiteCertificate>(any).harnesses)
        all.push_back(&member.certificate);
    return all;
}

} // namespace assay
