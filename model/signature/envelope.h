// A DSSE envelope, version 1: a payload, its type, and signatures over the two.
#pragma once

#include "model/signature/keys.h"

#include <vector>

namespace assay {

struct EnvelopeSignature {
    std::string keyId; // a hint, which nothing vouches for
    std::string bytes;
};

struct Envelope {
    std::string payloadType;
    std::string payload;
    std::vector<EnvelopeSignature> signatures;

    // DSSE's pre-authentication encoding.
    std::string signedBytes() const;

    void sign(const PrivateKey& key);
    bool isSignedBy(const PublicKey& key) const;
};

inline constexpr std::size_t mostSignatures = 16;

std::string envelopeToJson(const Envelope& envelope);
Envelope parseEnvelope(std::string_view json, const std::string& origin); // throws FormatError

} // namespace assay
