// The certificate's file format. Each message is stored as its id and arguments, with the English
// beside it for a reader who has no Assay.
#pragma once

#include "model/certificate/suite.h"

namespace assay {

inline constexpr std::string_view certificateFormat = "assay-certificate";
inline constexpr std::string_view suiteFormat = "assay-suite-certificate";

// Writing seals the text. Reading does not check the seal, which is for engine/verify to do.
std::string certificateToJson(const Certificate& certificate);
Certificate parseCertificate(std::string_view json, const std::string& origin);

std::string suiteToJson(const SuiteCertificate& suite);
AnyCertificate parseAnyCertificate(std::string_view json, const std::string& origin);

std::string gateResultsToJson(const GateResults& results);
GateResults parseGateResults(std::string_view json, const std::string& origin);

} // namespace assay
