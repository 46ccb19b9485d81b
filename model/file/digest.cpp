#include "model/file/digest.h"

#include <array>
#include <sodium.h>

namespace assay {

std::string sha256(std::string_view bytes)
{
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                       bytes.size());
    std::string hex(digest.size() * 2, '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, digest.data(), digest.size());
    return hex;
}

std::string sha256OfParts(const std::vector<std::string>& parts)
{
    std::string framed;
    for (const std::string& part : parts)
        framed += std::to_string(part.size()) + ":" + part;
    return sha256(framed);
}

} // namespace assay
