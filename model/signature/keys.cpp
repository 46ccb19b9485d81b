#include "model/signature/keys.h"

#include "model/message/error.h"
#include "model/message/texts/files.def"
#include "model/message/texts/verify.def"
#include "model/signature/base64.h"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

namespace assay {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t keyBytes = crypto_sign_SEEDBYTES;
constexpr std::size_t largestKeyFile = std::size_t{64} * 1024;
constexpr std::string_view idPrefix = "ed25519:";

// DER allows one encoding of each: a fixed run of bytes, and then the key.
struct PemKind {
    std::string_view label;
    std::string_view lead;
};
constexpr PemKind publicPem{"PUBLIC KEY", "\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00"sv};
constexpr PemKind privatePem{"PRIVATE KEY",
                             "\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20"sv};

const unsigned char* bytesOf(std::string_view text)
{
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::string pemOf(const PemKind& kind, std::string_view key)
{
    return fmt::format("-----BEGIN {0}-----\n{1}\n-----END {0}-----\n", kind.label,
                       toBase64(std::string(kind.lead).append(key)));
}

std::optional<std::string> keyIn(std::string_view pem, const PemKind& kind)
{
    const std::string opening = fmt::format("-----BEGIN {}-----", kind.label);
    const std::size_t start = pem.find(opening);
    if (start == std::string_view::npos)
        return std::nullopt;
    pem.remove_prefix(start + opening.size());
    const auto der = fromBase64(pem.substr(0, pem.find("-----END")));
    if (!der || !der->starts_with(kind.lead) || der->size() != kind.lead.size() + keyBytes)
        return std::nullopt;
    return der->substr(kind.lead.size());
}

void startSodium()
{
    if (sodium_init() < 0)
        throw Error(ErrorKind::CannotRun, text::keyNoRandomness());
}

} // namespace

PublicKey PublicKey::read(const Path& file)
{
    if (auto key = keyIn(readText(file, largestKeyFile), publicPem))
        return PublicKey(std::move(*key));
    return PrivateKey::read(file).publicKey();
}

std::optional<PublicKey> PublicKey::fromId(std::string_view id)
{
    auto key = id.starts_with(idPrefix) ? fromBase64(id.substr(idPrefix.size())) : std::nullopt;
    if (!key || key->size() != keyBytes)
        return std::nullopt;
    return PublicKey(std::move(*key));
}

std::string PublicKey::id() const
{
    return std::string(idPrefix) + toBase64(m_bytes);
}

std::string PublicKey::pem() const
{
    return pemOf(publicPem, m_bytes);
}

bool PublicKey::signedThis(std::string_view message, std::string_view signature) const
{
    startSodium();
    return signature.size() == crypto_sign_BYTES &&
           crypto_sign_verify_detached(bytesOf(signature), bytesOf(message), message.size(),
                                       bytesOf(m_bytes)) == 0;
}

PrivateKey::PrivateKey(std::string_view seed)
{
    startSodium();
    std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> publicHalf{};
    crypto_sign_seed_keypair(publicHalf.data(), m_pair.data(), bytesOf(seed));
}

PrivateKey::~PrivateKey()
{
    sodium_memzero(m_pair.data(), m_pair.size());
}

PrivateKey PrivateKey::generate()
{
    startSodium();
    std::string seed(keyBytes, '\0');
    randombytes_buf(seed.data(), seed.size());
    return PrivateKey(seed);
}

PrivateKey PrivateKey::read(const Path& file)
{
    const std::string pem = readText(file, largestKeyFile);
    if (const auto seed = keyIn(pem, privatePem))
        return PrivateKey(*seed);
    if (keyIn(pem, publicPem))
        throw Error(ErrorKind::BadInput, text::keyIsPublic(file));
    const bool isEncrypted = pem.find("BEGIN ENCRYPTED") != std::string::npos;
    throw Error(ErrorKind::BadInput,
                isEncrypted ? text::keyEncrypted(file) : text::keyNotEd25519(file));
}

PublicKey PrivateKey::publicKey() const
{
    return PublicKey(std::string(m_pair.begin() + keyBytes, m_pair.end()));
}

std::string PrivateKey::sign(std::string_view message) const
{
    std::array<unsigned char, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr, bytesOf(message), message.size(),
                         m_pair.data());
    return {signature.begin(), signature.end()};
}

void PrivateKey::write(const Path& file) const
{
    const auto failure = [&](int cause) {
        return Error(ErrorKind::CannotRun,
                     text::fileUnwritable(file, std::generic_category().message(cause)));
    };
    const std::string pem =
        pemOf(privatePem, std::string(m_pair.begin(), m_pair.begin() + keyBytes));
    const int made = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (made < 0)
        throw failure(errno);
    const bool whole = ::write(made, pem.data(), pem.size()) == std::ssize(pem) && fsync(made) == 0;
    const int cause = errno;
    close(made);
    if (!whole) {
        unlink(file.c_str());
        throw failure(cause);
    }
}

} // namespace assay
