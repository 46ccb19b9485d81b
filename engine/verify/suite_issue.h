// Draws up one certificate over a suite's harnesses.
#pragma once

#include "model/certificate/suite.h"

namespace assay {

// In the suite's folder.
inline constexpr std::string_view suiteCertificateName = "suite.cert.json";

SuiteCertificate issueSuiteCertificate(std::vector<SuiteMember> harnesses,
                                       std::optional<std::int64_t> edges);

} // namespace assay
