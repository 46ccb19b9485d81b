#include "engine/project/file_name.h"
#include "engine/verify/record.h"
#include "engine/verify/signing.h"
#include "model/signature/base64.h"
#include "model/signature/envelope.h"
#include "tests/engine/verify/filed_certificate.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

namespace fs = std::filesystem;

struct Signed : FiledCertificate {
    KeyFiles keys = generateKeys(scratch / "keys/ours.pem");
    Path envelope = signCertificate(file, keys.privateKey);

    Verification withKey() const { return verified({.publicKey = keys.publicKey}); }
};

TEST_CASE_FIXTURE(Signed, "a signed certificate is authenticated by its key, from either file")
{
    CHECK(envelope == scratch / "sent/a.dsse.json");
    CHECK(withKey().valid());
    CHECK(withKey().outcome(Aspect::Signature) == Outcome::Pass);

    fs::remove(file);
    const Verification alone = verified({.certificate = envelope, .publicKey = keys.publicKey});
    CHECK(alone.valid());
    CHECK(alone.outcome(Aspect::Sources) == Outcome::Pass);
    CHECK(readCertificateFile(envelope) == AnyCertificate(certificate));
}

TEST_CASE_FIXTURE(Signed, "without a key a signed certificate is not authenticated")
{
    CHECK(verified().valid());
    CHECK(verified().outcome(Aspect::Signature) == Outcome::NotRun);
    CHECK(wordsIn(verified()) == Mentioning("against accident only"));
}

TEST_CASE_FIXTURE(Signed, "a change with its digest recomputed is caught by the signature")
{
    certificate.campaign->edges = 9000;
    save();
    CHECK(withKey().outcome(Aspect::Seal) == Outcome::Pass);
    CHECK(subjectsOf(withKey()) == Subjects{"/campaign/edges"});
    CHECK(!verified({.certificate = envelope, .publicKey = keys.publicKey}).valid());

    const Envelope genuine = parseEnvelope(readText(envelope), envelope);
    signCertificate(file, generateKeys(scratch / "theirs.pem").privateKey);
    CHECK(!withKey().valid());
    CHECK(wordsIn(withKey()) == Mentioning("signed by another key"));

    Envelope forged = parseEnvelope(readText(envelope), envelope);
    forged.signatures = genuine.signatures;
    writeFile(envelope, envelopeToJson(forged));
    CHECK(wordsIn(withKey()) == Mentioning("does not fit its payload"));
    CHECK(!verified().valid());

    forged.signatures.clear();
    writeFile(envelope, envelopeToJson(forged));
    CHECK(!withKey().valid());

    fs::remove(envelope);
    CHECK(verified().valid());
    CHECK(subjectsOf(withKey()) == Subjects{envelope});
}

TEST_CASE_FIXTURE(Signed, "the envelope is DSSE, and holds an in-toto statement")
{
    CHECK(Envelope{"a/b", "two words"}.signedBytes() == "DSSEv1 3 a/b 9 two words");
    Json outer = Json::parse(readText(envelope));
    CHECK(outer["payloadType"] == "application/vnd.in-toto+json");
    const Json statement = Json::parse(fromBase64(outer["payload"].get<std::string>()).value());
    CHECK(statement["_type"] == "https://in-toto.io/Statement/v1");
    CHECK(statement["subject"][0]["digest"]["sha256"] == certificate.planSha256);
    CHECK(statement["predicate"] == json());

    std::string urlSafe = outer["signatures"][0]["sig"];
    std::ranges::replace(urlSafe, '+', '-');
    std::ranges::replace(urlSafe, '/', '_');
    std::erase(urlSafe, '=');
    outer["signatures"][0] = {{"sig", urlSafe}};
    writeFile(envelope, outer.dump());
    CHECK(withKey().valid());
}

TEST_CASE_FIXTURE(Signed,
                  "an altered certificate is not signed, and a copy keeps only its own signature")
{
    const Path copy = scratch / "copy.json";
    copyCertificate(file, copy);
    CHECK(verified({.certificate = copy, .publicKey = keys.publicKey}).valid());
    fs::remove(envelope);
    copyCertificate(file, copy);
    CHECK(!fs::exists(envelopeBeside(copy)));

    Json altered = json();
    altered["seed"] = 1;
    writeFile(file, altered.dump());
    CHECK(failureOf([&] { signCertificate(file, keys.privateKey); }) == Mentioning("/seed"));
}

TEST_CASE_FIXTURE(
    Signed, "a private key is its owner's alone, is never replaced, and is not made in a project")
{
    CHECK(fs::status(keys.privateKey).permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(failureOf([&] { generateKeys(keys.privateKey); }) == Mentioning("never replaced"));
    writeFile(scratch / "out" / projectFileName, "");
    CHECK(failureOf([&] { generateKeys(scratch / "out/keys/k.pem"); }) ==
          Mentioning("inside the project"));
    CHECK(failureOf([&] { checkSigningKey(keys.publicKey); }) == Mentioning("is a public key"));
    CHECK(failureOf([&] { checkSigningKey(file); }) == Mentioning("not an Ed25519 key"));
}

// The key's seed is 32 bytes of zero. `openssl pkey -pubout` and `openssl pkeyutl -sign -rawin`
// gave the public key and the signature.
TEST_CASE("keys and signatures are those that OpenSSL makes")
{
    const ScratchFolder folder;
    const std::string label = "PRIVATE KEY-----\r\n";
    writeFile(folder / "k.pem", "-----BEGIN " + label + "MC4CAQAwBQYDK2VwBCIEI" +
                                    std::string(43, 'A') + "\r\n-----END " + label);
    const PrivateKey key = PrivateKey::read(folder / "k.pem");
    CHECK(key.publicKey().pem() ==
          Mentioning("MCowBQYDK2VwAyEAO2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik="));
    CHECK(
        toBase64(key.sign("assay")) ==
        "17uY/wtaSF/HlycOoPgL4hZcFUKp5AV/In8sKV22EJfyfTe+WVZxAHtYyX2WCGsuVyyG16O429WDOq3K7YkfCg==");
}

} // namespace
} // namespace assay::test
