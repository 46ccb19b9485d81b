// An in-toto Statement, version 1, whose subjects are a certificate's plans and harnesses and whose
// predicate is the certificate.
#pragma once

#include "model/signature/envelope.h"

namespace assay {

// Not yet signed. Throws FormatError if the text is no certificate.
Envelope attestationOf(std::string_view certificateJson, const std::string& origin);

// The certificate's text. Throws Error if the envelope holds anything else.
std::string certificateAttestedBy(const Envelope& envelope, const std::string& origin);

} // namespace assay
