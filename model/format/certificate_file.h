// The certificate's file format. Each message is stored as its id and arguments, with the English
// beside it for a reader who has no Assay.
#pragma once

#include "model/certificate/certificate.h"

namespace assay {

std::string certificateToJson(const Certificate& certificate);
Certificate parseCertificate(std::string_view json, const std::string& origin);

std::string gateResultsToJson(const GateResults& results);
GateResults parseGateResults(std::string_view json, const std::string& origin);

} // namespace assay
