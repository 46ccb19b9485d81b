#include "model/certificate/certificate.h"

namespace assay {

CertificateVerdict Certificate::verdict() const
{
    if (isBlocked(gates))
        return CertificateVerdict::Refused;
    const bool allDecided = std::ranges::all_of(allOf<Gate>(), [&](Gate gate) {
        const GateResult* result = resultOf(gates, gate);
        return result != nullptr && result->outcome() != Outcome::NotRun;
    });
    return allDecided ? CertificateVerdict::Certified : CertificateVerdict::Provisional;
}

} // namespace assay
