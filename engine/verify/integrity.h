// Whether a certificate is as it was issued: by its seal, and by its signature.
#pragma once

#include "engine/verify/aspect_report.h"

namespace assay {

AspectReport checkSeal(std::string_view json, const std::string& origin);

struct Integrity {
    AspectReport seal{Aspect::Seal};
    AspectReport signature{Aspect::Signature};
    std::optional<AnyCertificate> certificate; // none if it can no longer be read
};

// Of a certificate and its envelope, given either. `publicKey` may be empty.
Integrity checkIntegrity(const Path& file, const Path& publicKey);

} // namespace assay
