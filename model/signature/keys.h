// Ed25519 keys, and their PEM files as RFC 8410 has them: PKCS#8 and SubjectPublicKeyInfo.
#pragma once

#include "model/file/files.h"

#include <array>
#include <optional>

namespace assay {

class PublicKey {
public:
    // The file may hold either half of the pair. Throws Error.
    static PublicKey read(const Path& file);
    static std::optional<PublicKey> fromId(std::string_view id);

    std::string id() const; // `ed25519:` and the key itself in Base64
    std::string pem() const;
    bool signedThis(std::string_view message, std::string_view signature) const;

private:
    friend class PrivateKey;

    explicit PublicKey(std::string bytes) : m_bytes(std::move(bytes)) {}

    std::string m_bytes;
};

class PrivateKey {
public:
    static PrivateKey generate();
    static PrivateKey read(const Path& file); // throws Error

    ~PrivateKey();
    PrivateKey(const PrivateKey&) = delete;
    PrivateKey& operator=(const PrivateKey&) = delete;

    PublicKey publicKey() const;
    std::string sign(std::string_view message) const;

    // To a new file, which only its owner can ever read. Throws Error.
    void write(const Path& file) const;

private:
    explicit PrivateKey(std::string_view seed);

    std::array<unsigned char, 64> m_pair{}; // the seed, then the public key
};

} // namespace assay
