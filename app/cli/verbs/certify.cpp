#include "engine/certify/certify.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "model/format/certificate_file.h"
#include "model/message/texts/cli.def"

namespace assay::cli {

Answer runCertify(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const auto [request, wantedFile] = certifyArguments(invocation);
    const StoredCertificate stored = certify(request, backends, job).stored;
    const Certificate& certificate = stored.certificate;
    if (wantedFile)
        writeFile(*wantedFile, certificateToJson(certificate));
    const Path project = absolutePath(request.options.project);
    const Path file = wantedFile.value_or(stored.file);

    Json json = certificateJson(certificate, project);
    json["certificate"] = pathJson(file);
    json["project"] = pathJson(project);

    Page page;
    addCertificate(page, certificate, project, invocation.isVerbose());
    page.paragraph(text::cliCertificateAt(file));
    return {yesIf(certificate.verdict() != CertificateVerdict::Refused), json, page};
}

} // namespace assay::cli
