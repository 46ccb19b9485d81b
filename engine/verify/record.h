// Reads a certificate from its own file or from its envelope, whichever the user has.
#pragma once

#include "model/certificate/suite.h"
#include "model/file/files.h"

namespace assay {

inline constexpr std::size_t maxCertificateBytes = 128 * mebibyte;

enum class RecordKind { Certificate, Envelope, Other };

// By its look, so that a damaged certificate is still known for one.
RecordKind recordKindOf(std::string_view text);

// These check neither seal nor signature, and throw Error.
std::string readCertificateText(const Path& file);
AnyCertificate readCertificateFile(const Path& file);

} // namespace assay
