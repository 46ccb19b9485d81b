#include "app/cli/verbs/verb.h"
#include "engine/verify/signing.h"
#include "model/message/texts/export.def"

namespace assay::cli {

Answer runSign(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    Path certificate;
    Path key;
    invocation.parse({{{"CERTIFICATE", text::helpSignCertificate(), into(certificate)}},
                      {{"--key", "FILE", text::helpSignPrivateKey(), into(key)}}});
    if (certificate.empty())
        throw invocation.missing("CERTIFICATE");
    if (key.empty())
        throw invocation.missing("--key FILE");
    const Path envelope = signCertificate(absolutePath(certificate), key);

    Page page;
    page.paragraph(text::signWritten(envelope));
    return {Exit::Yes, {{"envelope", pathJson(envelope)}}, page};
}

} // namespace assay::cli
