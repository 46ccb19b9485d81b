// Signs certificates. A signature is a file beside its certificate, and holds a copy of it.
#pragma once

#include "model/file/files.h"

namespace assay {

struct KeyFiles {
    Path privateKey;
    Path publicKey;
    std::string keyId;
};

// `key.pem` gets `key.pub.pem` beside it. Throws Error rather than replace either, or write into a
// project.
KeyFiles generateKeys(const Path& privateKey);

// Throws Error unless the file is an Ed25519 private key, so that long work can fail before it
// starts. An empty path passes.
void checkSigningKey(const Path& privateKey);

// Gives the envelope's path. Throws Error if the certificate is not intact.
Path signCertificate(const Path& certificate, const Path& privateKey);

// `a.json` has its signature in `a.dsse.json`.
Path envelopeBeside(const Path& certificate);

// Byte for byte, with its signature. A signature left from an earlier file at `to` is removed.
void copyCertificate(const Path& from, const Path& to);

} // namespace assay
