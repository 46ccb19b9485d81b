#include "engine/certify/certify.h"

#include "engine/build/evidence.h"
#include "engine/certify/issue.h"
#include "engine/certify/rig.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/jobs/parallel.h"
#include "engine/project/import_plan.h"
#include "model/format/plan_file.h"
#include "model/message/texts/certificate.def"

namespace assay {
namespace {

// The project may give a new plan another name, and the certificate must be of what it holds.
StoredPlan placeInProject(const CertifyRequest& request, Project& project)
{
    if (request.planId && project.plan(*request.planId))
        return {.id = *request.planId, .plan = request.plan};
    return importPlan(project, request.plan);
}

// A plan that will not be built needs neither a compiler nor the library.
Certificate certificateOf(const Plan& plan, const CertifyRequest& request, const Backends& backends,
                          Project& project, const Job& job)
{
    if (Admission admission = admit(plan, request.force, backends); !admission.emitted)
        return issueCertificate(plan, std::move(admission.gates), request.platforms,
                                request.options.seed);
    const Rig rig(plan.target, plan.knobs, request.validInputs, request.options, backends, project,
                  job);
    return rig
        .certify(plan,
                 {.campaignSeconds = request.campaignSeconds,
                  .platforms = request.platforms,
                  .force = request.force,
                  .positiveControl = request.positiveControl,
                  .profiles = request.profiles,
                  .workers = workerCount(request.options.jobs)},
                 job)
        .certificate;
}

} // namespace

CertifyResult certify(const CertifyRequest& request, const Backends& backends, const Job& job)
{
    const std::shared_ptr<Project> project =
        backends.openProject(request.options.project, OpenMode::CreateIfMissing);
    const StoredPlan stored = placeInProject(request, *project);
    job.report(progress::PlansStored{{stored.id}});

    Certificate certificate = certificateOf(stored.plan, request, backends, *project, job);
    const Path file = project->saveCertificate(stored.id, certificate);
    job.report(progress::PlansStored{{stored.id}});
    return {stored.id, {std::move(certificate), file}};
}

std::optional<Message> whyStale(const Certificate& certificate, const Plan& plan)
{
    if (certificate.planSha256 != planDigest(plan))
        return text::stalePlanEdited();
    if (!certificate.build)
        return std::nullopt;
    for (const FileDigest& input : certificate.build->inputs) {
        const std::optional<std::string> digest = digestOfFile(input.path);
        if (digest != input.sha256)
            return digest ? text::staleFileChanged(input.path) : text::staleFileGone(input.path);
    }
    return std::nullopt;
}

} // namespace assay
