#include "engine/verify/signing.h"

#include "engine/project/file_name.h"
#include "engine/verify/integrity.h"
#include "engine/verify/record.h"
#include "model/message/texts/verify.def"
#include "model/signature/statement.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

// Projects are copied and sent about.
void refuseInProject(const Path& privateKey)
{
    std::error_code ignored;
    for (Path folder = fs::weakly_canonical(absolutePath(privateKey), ignored);
         folder.has_relative_path(); folder = folder.parent_path()) {
        if (isTaken(folder / projectFileName))
            throw Error(ErrorKind::BadInput, text::keyInProject(privateKey, folder));
    }
}

Path withEnding(Path file, const std::string& extension, const std::string& before)
{
    if (file.extension() == extension)
        file.replace_extension();
    return file += before + extension;
}

} // namespace

KeyFiles generateKeys(const Path& privateKey)
{
    const Path secret = absolutePath(privateKey);
    const Path shared = withEnding(secret, ".pem", ".pub");
    for (const Path& file : {secret, shared}) {
        if (isTaken(file))
            throw Error(ErrorKind::BadInput, text::keyExists(file));
    }
    refuseInProject(secret);
    makeFolder(secret.parent_path());
    const PrivateKey key = PrivateKey::generate();
    key.write(secret);
    writeFile(shared, key.publicKey().pem());
    return {secret, shared, key.publicKey().id()};
}

void checkSigningKey(const Path& privateKey)
{
    if (!privateKey.empty())
        PrivateKey::read(privateKey);
}

Path signCertificate(const Path& certificate, const Path& privateKey)
{
    const std::string json = readText(certificate, maxCertificateBytes);
    Envelope envelope = attestationOf(json, certificate);
    if (const auto problems = checkSeal(json, certificate).problems; !problems.empty())
        throw Error(ErrorKind::BadInput, text::signNotIntact(certificate, problems[0].message));
    envelope.sign(PrivateKey::read(privateKey));
    Path file = envelopeBeside(certificate);
    writeFile(file, envelopeToJson(envelope));
    return file;
}

Path envelopeBeside(const Path& certificate)
{
    return withEnding(certificate, ".json", ".dsse");
}

void copyCertificate(const Path& from, const Path& to)
{
    writeFile(to, readBytes(from, maxCertificateBytes));
    if (std::error_code ignored; isTaken(envelopeBeside(from)))
        writeFile(envelopeBeside(to), readBytes(envelopeBeside(from), maxCertificateBytes));
    else
        fs::remove(envelopeBeside(to), ignored);
}

} // namespace assay
