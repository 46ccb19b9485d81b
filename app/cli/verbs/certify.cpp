#include "engine/certify/certify.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/certify/remedy.h"
#include "engine/verify/signing.h"
#include "model/message/texts/blind_spots.def"
#include "model/message/texts/cli.def"

namespace assay::cli {

Answer runCertify(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const auto [asked, wantedFile, gaps] = certifyArguments(invocation);
    const CertifyRequest request = withGapsClosed(asked, gaps, backends, job);
    const CertifyResult result = certify(request, backends, job);
    const StoredCertificate& stored = result.stored;
    const Certificate& certificate = stored.certificate;
    if (wantedFile)
        copyCertificate(stored.file, *wantedFile);
    const Path project = absolutePath(request.options.project);
    const Path file = wantedFile.value_or(stored.file);

    Json json = certificateJson(certificate, project);
    json["certificate"] = pathJson(file);
    json["project"] = pathJson(project);
    json["reused"] = result.reused;
    const bool isSigned = !request.signingKey.empty();
    json["signature"] = isSigned ? pathJson(envelopeBeside(file)) : Json();

    Page page;
    addCertificate(page, certificate, project, invocation.isVerbose());
    if (request.plan.knobs != asked.plan.knobs)
        page.paragraph(text::gapKnobsChanged(asked.planFile));
    if (result.reused)
        page.paragraph(text::cliReused(certificate.issuedAt));
    page.paragraph(text::cliCertificateAt(file));
    if (isSigned)
        page.paragraph(text::cliSignatureAt(envelopeBeside(file)));
    if (certificate.verdict() == CertificateVerdict::Refused)
        return {Exit::No, json, page};
    return {result.couldRun ? Exit::Yes : Exit::CannotRun, json, page};
}

} // namespace assay::cli
