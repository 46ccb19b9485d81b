#include "engine/verify/record.h"

#include "engine/run/lines.h"
#include "model/format/certificate_file.h"
#include "model/signature/statement.h"

namespace assay {

RecordKind recordKindOf(std::string_view text)
{
    const auto hasTwoOf = [&](const auto& marks) {
        return std::ranges::count_if(marks, [&](auto mark) { return contains(text, mark); }) >= 2;
    };
    if (containsAny(text, words("\"assay-certificate\"", "\"assay-suite-certificate\"")) ||
        hasTwoOf(words("\"plan_sha256\"", "\"evidence_key\"", "\"issued_at\"", "\"seal\"")))
        return RecordKind::Certificate;
    if (hasTwoOf(words("\"payloadType\"", "\"payload\"", "\"signatures\"")))
        return RecordKind::Envelope;
    return RecordKind::Other;
}

std::string readCertificateText(const Path& file)
{
    std::string text = readText(file, maxCertificateBytes);
    if (recordKindOf(text) == RecordKind::Envelope)
        return certificateAttestedBy(parseEnvelope(text, file), file);
    return text;
}

AnyCertificate readCertificateFile(const Path& file)
{
    return parseAnyCertificate(readCertificateText(file), file);
}

} // namespace assay
