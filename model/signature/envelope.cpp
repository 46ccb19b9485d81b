#include "model/signature/envelope.h"

#include "model/format/json/fields.h"
#include "model/message/texts/verify.def"
#include "model/signature/base64.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string decoded(const JsonNode& node)
{
    auto bytes = fromBase64(node.text());
    if (!bytes)
        node.fail(text::envelopeNotBase64());
    return std::move(*bytes);
}

} // namespace

std::string Envelope::signedBytes() const
{
    return fmt::format("DSSEv1 {} {} {} {}", payloadType.size(), payloadType, payload.size(),
                       payload);
}

void Envelope::sign(const PrivateKey& key)
{
    signatures.push_back({key.publicKey().id(), key.sign(signedBytes())});
}

bool Envelope::isSignedBy(const PublicKey& key) const
{
    const std::string message = signedBytes();
    return std::ranges::any_of(signatures, [&](const EnvelopeSignature& signature) {
        return key.signedThis(message, signature.bytes);
    });
}

std::string envelopeToJson(const Envelope& envelope)
{
    Json signatures = Json::array();
    for (const EnvelopeSignature& signature : envelope.signatures)
        signatures.push_back({{"keyid", signature.keyId}, {"sig", toBase64(signature.bytes)}});
    return jsonText({{"payloadType", envelope.payloadType},
                     {"signatures", signatures},
                     {"payload", toBase64(envelope.payload)}});
}

// Other signers may add keys of their own, so none is refused.
Envelope parseEnvelope(std::string_view json, const std::string& origin)
{
    const JsonDocument document(json, origin);
    Fields fields(document.root());
    Envelope envelope{fields.takeRequired("payloadType").text(),
                      decoded(fields.takeRequired("payload"))};
    for (const JsonNode& item : fields.takeRequired("signatures").items()) {
        if (envelope.signatures.size() == mostSignatures)
            item.fail(text::envelopeTooManySignatures(mostSignatures));
        Fields signature(item);
        const auto keyId = signature.take("keyid");
        envelope.signatures.push_back(
            {keyId ? keyId->text() : "", decoded(signature.takeRequired("sig"))});
    }
    return envelope;
}

} // namespace assay
