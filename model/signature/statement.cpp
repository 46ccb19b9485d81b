#include "model/signature/statement.h"

#include "model/format/certificate_file.h"
#include "model/format/json/fields.h"
#include "model/message/error.h"
#include "model/message/texts/verify.def"

namespace assay {
namespace {

constexpr std::string_view inTotoPayload = "application/vnd.in-toto+json";
constexpr std::string_view statementType = "https://in-toto.io/Statement/v1";
constexpr std::string_view predicateType = "urn:assay:certificate:v1";

Json subjectsOf(const AnyCertificate& any)
{
    Json subjects = Json::array();
    const auto add = [&](const std::string& name, const std::string& digest) {
        subjects.push_back({{"name", name}, {"digest", {{"sha256", digest}}}});
    };
    for (const Certificate* certificate : certificatesIn(any)) {
        add(certificate->plan + "/plan", certificate->planSha256);
        if (certificate->build)
            add(certificate->plan + "/harness", certificate->build->harnessSha256);
    }
    return subjects;
}

} // namespace

Envelope attestationOf(std::string_view certificateJson, const std::string& origin)
{
    const Json subjects = subjectsOf(parseAnyCertificate(certificateJson, origin));
    const Json statement{{"_type", statementType},
                         {"subject", subjects},
                         {"predicateType", predicateType},
                         {"predicate", Json::parse(certificateJson)}};
    // jsonText would escape the certificate's stray bytes a second time.
    return {std::string(inTotoPayload), statement.dump()};
}

std::string certificateAttestedBy(const Envelope& envelope, const std::string& origin)
{
    if (envelope.payloadType != inTotoPayload) {
        throw Error(ErrorKind::BadInput,
                    text::envelopeOtherPayload(origin, envelope.payloadType, inTotoPayload));
    }
    const JsonDocument document(envelope.payload, origin + "#/payload");
    Fields fields(document.root());
    fields.takeRequired("_type").wordAmong(words(statementType));
    fields.takeRequired("predicateType").wordAmong(words(predicateType));
    return fields.takeRequired("predicate").json().dump();
}

} // namespace assay
