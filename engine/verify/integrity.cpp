#include "engine/verify/integrity.h"

#include "engine/verify/record.h"
#include "engine/verify/signing.h"
#include "model/file/digest.h"
#include "model/format/certificate_file.h"
#include "model/format/json/json_node.h"
#include "model/format/json/seal.h"
#include "model/message/texts/formats.def"
#include "model/message/texts/verify.def"
#include "model/signature/statement.h"

namespace assay {
namespace {

using Tree = nlohmann::json;

constexpr std::size_t mostAlterations = 200;

struct TextFile {
    Path path;
    std::optional<std::string> text; // none if there is no such file

    static TextFile ifThere(const Path& path)
    {
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
            return {path};
        return {path, readText(path, maxCertificateBytes)};
    }
};

// `D8` for /gates/15/evidence/edges: what the last list item on the way calls itself.
std::string nameAlong(const Tree& document, const std::string& pointer)
{
    for (Tree::json_pointer at(pointer); !at.empty(); at.pop_back()) {
        const Tree::json_pointer list = at.parent_pointer();
        if (!document.contains(list) || !document[list].is_array() || !document.contains(at))
            continue;
        for (const char* key : {"id", "path", "key", "function", "kind"}) {
            if (document[at].contains(key) && document[at][key].is_string())
                return document[at][key];
        }
    }
    return "";
}

Message describe(const Alteration& alteration, const Tree& present)
{
    const std::string& pointer = alteration.pointer;
    if (alteration.kind == Alteration::Kind::Removed)
        return text::sealRemoved(pointer);
    const std::string name = nameAlong(present, pointer);
    const Message place = name.empty() ? verbatim(pointer) : text::sealPlace(pointer, name);
    return alteration.kind == Alteration::Kind::Added ? text::sealAdded(place)
                                                      : text::sealChanged(place);
}

void objectToEach(const std::vector<Alteration>& alterations, const Tree& present,
                  AspectReport& report)
{
    for (std::size_t index = 0; index < std::min(alterations.size(), mostAlterations); ++index)
        report.object(alterations[index].pointer, describe(alterations[index], present));
    if (alterations.size() > mostAlterations)
        report.note(text::sealMoreAlterations(alterations.size() - mostAlterations));
}

// Every later one has a `recipe`, if only a null one.
bool predatesSeals(const Tree& document)
{
    return !document.contains(sealKey) && !document.contains("recipe") &&
           document.value("format", Tree()) == certificateFormat &&
           document.value("version", Tree()) == 1;
}

// What can be wrong even under a seal that fits.
void checkConsistency(const AnyCertificate& any, const Tree& document, AspectReport& report)
{
    const auto verdict = wordFor(std::visit([](const auto& each) { return each.verdict(); }, any));
    if (document.value("verdict", Tree()) != verdict)
        report.object("/verdict", text::sealVerdictUnfounded(verdict));
    for (const Certificate* certificate : certificatesIn(any)) {
        if (certificate->recipe && sha256(certificate->recipe->planText) != certificate->planSha256)
            report.object("/plan_sha256", text::sealOtherPlan(certificate->plan));
    }
}

bool isFromLaterRelease(const Error& error)
{
    const std::vector<Message>& parts = error.message().arguments;
    return !parts.empty() && parts.back().id == text::formatNewer.id;
}

void examine(std::string_view json, const std::string& origin, Integrity& integrity)
{
    AspectReport& report = integrity.seal;
    bool isUnsealed = false;
    try {
        const JsonDocument parsed(json, origin);
        const Tree& document = parsed.root().json();
        if (!document.is_object())
            parsed.root().failExpecting(text::jsonAnObject());
        isUnsealed = predatesSeals(document);
        if (!isUnsealed)
            objectToEach(alterationsIn(document), document, report);
        integrity.certificate = parseAnyCertificate(json, origin);
        if (report.problems.empty())
            checkConsistency(*integrity.certificate, document, report);
    } catch (const Error& error) {
        if (report.problems.empty() && integrity.signature.problems.empty() &&
            isFromLaterRelease(error))
            throw;
        report.object(origin, error.message());
    }
    const bool isAuthentic = integrity.signature.check.outcome == Outcome::Pass;
    report.passUnlessObjected(isAuthentic ? text::sealHolds() : text::sealHoldsAgainstAccident(),
                              text::sealBroken());
    if (isUnsealed && report.problems.empty()) {
        report.object("/seal", text::sealNeverMade());
        report.conclude(Outcome::NotRun, text::sealNone());
    }
}

void checkSigner(const Envelope& envelope, const Path& file, const std::optional<PublicKey>& key,
                 AspectReport& report)
{
    if (key && envelope.isSignedBy(*key))
        return;
    if (envelope.signatures.empty())
        report.object(file, text::signatureMissing(file));
    // The key that an envelope names for itself can show damage, and nothing else.
    for (const EnvelopeSignature& signature : envelope.signatures) {
        const auto named = PublicKey::fromId(signature.keyId);
        if (named && !named->signedThis(envelope.signedBytes(), signature.bytes))
            report.object(file, text::signatureDoesNotFit(file));
        else if (key && named)
            report.object(file, text::signatureOtherSigner(file, named->id(), key->id()));
        else if (key)
            report.object(file, text::signatureNotOfKey(file, key->id()));
    }
}

void compareWithSigned(const std::string& attested, const TextFile& certificate,
                       AspectReport& report)
{
    const JsonDocument parsed(*certificate.text, certificate.path);
    const Tree& present = parsed.root().json();
    std::vector<Alteration> alterations = alterationsBetween(Tree::parse(attested), present);
    const auto isOfSeal = [](const Alteration& each) { return each.pointer.starts_with("/seal"); };
    if (!std::ranges::all_of(alterations, isOfSeal))
        std::erase_if(alterations, isOfSeal);
    objectToEach(alterations, present, report);
}

// Gives the certificate that the envelope holds, if it can be read.
std::optional<std::string> checkSignature(const TextFile& envelope, const TextFile& certificate,
                                          const std::optional<PublicKey>& key, AspectReport& report)
{
    if (!envelope.text) {
        if (key)
            report.object(envelope.path, text::signatureMissing(envelope.path));
        report.conclude(key ? Outcome::Fail : Outcome::NotApplicable, text::signatureNone());
        return std::nullopt;
    }
    std::optional<std::string> attested;
    try {
        const Envelope parsed = parseEnvelope(*envelope.text, envelope.path);
        checkSigner(parsed, envelope.path, key, report);
        attested = certificateAttestedBy(parsed, envelope.path);
        if (certificate.text)
            compareWithSigned(*attested, certificate, report);
    } catch (const Error& error) {
        report.object(envelope.path, error.message());
    }
    if (!report.problems.empty())
        report.conclude(Outcome::Fail, text::signatureFails());
    else if (key)
        report.conclude(Outcome::Pass, text::signatureHolds(key->id()));
    else
        report.conclude(Outcome::NotRun, text::signatureUnchecked());
    return attested;
}

TextFile certificateBeside(const Path& envelope)
{
    const Path file = envelope.parent_path() / envelope.stem().stem() += ".json";
    return envelopeBeside(file) == envelope ? TextFile::ifThere(file) : TextFile();
}

} // namespace

AspectReport checkSeal(std::string_view json, const std::string& origin)
{
    Integrity integrity;
    examine(json, origin, integrity);
    return integrity.seal;
}

Integrity checkIntegrity(const Path& file, const Path& publicKey)
{
    const TextFile given{file, readText(file, maxCertificateBytes)};
    const RecordKind kind = recordKindOf(*given.text);
    if (kind == RecordKind::Other)
        throw Error(ErrorKind::BadInput, text::verifyNoCertificate(file));
    const auto key = publicKey.empty() ? std::nullopt : std::optional(PublicKey::read(publicKey));
    const bool isEnvelope = kind == RecordKind::Envelope;
    const TextFile envelope = isEnvelope ? given : TextFile::ifThere(envelopeBeside(file));
    const TextFile certificate = isEnvelope ? certificateBeside(file) : given;

    Integrity integrity;
    const auto attested = checkSignature(envelope, certificate, key, integrity.signature);
    if (const auto& json = isEnvelope ? attested : certificate.text)
        examine(*json, file, integrity);
    else
        integrity.seal.conclude(Outcome::NotRun, text::verifyUnreadable());
    return integrity;
}

} // namespace assay
