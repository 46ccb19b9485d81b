#include "engine/certify/certify.h"

#include "engine/build/evidence.h"
#include "engine/certify/authored.h"
#include "engine/certify/certify_many.h"
#include "engine/certify/issue.h"
#include "engine/certify/recipe.h"
#include "engine/certify/reuse.h"
#include "engine/certify/rig.h"
#include "engine/certify/trial_records.h"
#include "engine/cluster/cluster.h"
#include "engine/devices/devices.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/program/certify_program.h"
#include "engine/project/import_plan.h"
#include "engine/static_gates/static_gates.h"
#include "engine/verify/signing.h"
#include "model/format/plan_file.h"
#include "model/message/texts/certificate.def"
#include "model/message/texts/jvm_gates.def"
#include "model/verdict/wording.h"

#include <algorithm>
#include <map>

namespace assay {
namespace {

CertifyOptions optionsOf(const CertifyRequest& request)
{
    return {.campaignSeconds = request.campaignSeconds,
            .platforms = request.platforms,
            .force = request.force,
            .positiveControl = request.positiveControl,
            .profiles = request.profiles,
            .workers = workerCount(request.options.jobs)};
}

void checkSuitsJvm(const CertifyRequest& request)
{
    if (!request.profiles.empty())
        throw Error(
            ErrorKind::BadInput,
            text::profileNotForJava(wording::of(request.profiles.front()), request.plan.name));
    if (!isThisMachine(request.options.device))
        throw Error(ErrorKind::BadInput,
                    text::deviceNotForJava(request.options.device, request.plan.name));
}

// A tool that was missing may be there next time, and another platform's may have changed.
bool isWorthReusing(const Certified& certified, const CertifyRequest& request)
{
    const std::optional<BuildRecord>& build = certified.certificate.build;
    return build && !certified.obstacle && certified.certificate.platforms.size() == 1 &&
           std::ranges::none_of(build->detectors, [&](const DetectorCheck& check) {
               return check.outcome == Outcome::NotRun &&
                      std::ranges::count(request.profiles, check.detector) > 0;
           });
}

CertifyResult store(const StoredPlan& stored, Certificate certificate, Project& project)
{
    carryTrialsOver(certificate, stored, project);
    const Path file = project.saveCertificate(stored.id, certificate);
    return {stored.id, {std::move(certificate), file}};
}

CertifyResult store(const StoredPlan& stored, const Certified& certified, Project& project)
{
    if (certified.certificate.build)
        keepCorpus(certified.corpus, project.folder());
    CertifyResult result = store(stored, certified.certificate, project);
    result.couldRun = !certified.obstacle || certified.certificate.platforms.front().inputsRun > 0;
    return result;
}

CertifyResult certifyStored(const StoredPlan& stored, const CertifyRequest& request,
                            const Backends& backends, Project& project, const Job& job)
{
    const Plan& plan = stored.plan;
    if (plan.target.program)
        return certifyProgram(stored, request, backends, project, job);
    const CertifyOptions options = optionsOf(request);
    // A plan that will not be built needs neither a compiler nor the library.
    if (Admission admission = admit(plan, request.force, backends); !admission.emitted)
        return store(stored,
                     issueCertificate(plan, std::move(admission.gates), request.platforms,
                                      request.options.seed, nullptr,
                                      recipeFor(plan, options, request.validInputs)),
                     project);

    const Reuse reuse(stored, request, backends, project, job);
    if (auto known = request.fresh ? std::nullopt : reuse.certificate())
        return {.plan = stored.id, .stored = std::move(*known), .reused = true};

    const Rig rig(plan.target, plan.knobs, request.validInputs, request.options, backends, project,
                  job);
    const Certified certified = rig.certify(plan, options, job);
    CertifyResult result = store(stored, certified, project);
    if (isWorthReusing(certified, request))
        reuse.remember(result.stored.file);
    return result;
}

CertifyResult certifyPlan(const CertifyRequest& request, const Backends& backends, Project& project,
                          const Job& job)
{
    const StoredPlan stored = placeInProject(request, project);
    job.report(progress::PlansStored{{stored.id}});
    return certifyStored(stored, request, backends, project, job);
}

bool isLiftOf(const Plan& plan, const std::string& file)
{
    const std::vector<const Step*> steps = allSteps(plan.body);
    return steps.empty() || std::ranges::any_of(steps, [&](const Step* step) {
               return step->location && step->location->file == file;
           });
}

// Many a harness is called fuzz.c, and one's lift must not replace another's.
StoredPlan importLift(Project& project, const AuthoredHarness& authored)
{
    std::map<std::string, PlanId> plans;
    for (const StoredTarget& stored : project.targets()) {
        if (stored.target.name != authored.lift.target.name)
            continue;
        for (const Standing& standing : project.standings(stored.id))
            plans[standing.name] = standing.id;
    }
    const auto isTaken = [&](const std::string& name) {
        const auto namesake = plans.contains(name) ? project.plan(plans.at(name)) : std::nullopt;
        return namesake && !isLiftOf(namesake->plan, authored.file.path);
    };
    Plan lift = authored.lift;
    for (int number = 2; isTaken(lift.name); ++number)
        lift.name = authored.lift.name + "_" + std::to_string(number);
    return importPlan(project, lift);
}

// The file's lift as it is now takes the place of the plan.
CertifyResult certifyAsWritten(const CertifyRequest& request, const Backends& backends,
                               Project& project, const Job& job)
{
    AuthoredHarness authored = readAuthoredHarness(request.authoredHarness, request.plan,
                                                   request.options.jobs, backends, job);
    const Plan& lift = authored.lift;
    const Rig rig(lift.target, lift.knobs, request.validInputs, request.options, backends, project,
                  job);
    const StoredPlan stored = request.planId && project.plan(*request.planId)
                                  ? project.updatePlan(*request.planId, {lift, validate(lift)})
                                  : importLift(project, authored);
    authored.lift = stored.plan;
    CertifyOptions options = optionsOf(request);
    options.authored = &authored;
    return store(stored, rig.certify(lift, options, job), project);
}

} // namespace

// The project may give a new plan another name, and the certificate must be of what it holds.
StoredPlan placeInProject(const CertifyRequest& request, Project& project)
{
    if (request.planId && project.plan(*request.planId))
        return {.id = *request.planId, .plan = request.plan};
    return importPlan(project, request.plan);
}

CertifyResult certify(const CertifyRequest& request, const Backends& backends, const Job& job)
{
    if (namesCluster(request.options.device))
        return resultOrThrow(certifyMany({request}, backends, job).front());
    checkSigningKey(request.signingKey);
    if (isJvm(request.plan.target))
        checkSuitsJvm(request);
    CertifyRequest placed = request;
    const Backends there =
        backendsFor(onDeviceOrAsPlatform(request.options.device, placed.platforms, backends, job),
                    request.plan.target);
    const std::shared_ptr<Project> project =
        backends.openProject(request.options.project, OpenMode::CreateIfMissing);
    CertifyResult result = request.authoredHarness.empty()
                               ? certifyPlan(placed, there, *project, job)
                               : certifyAsWritten(placed, there, *project, job);
    if (!request.signingKey.empty())
        signCertificate(result.stored.file, request.signingKey);
    job.report(progress::PlansStored{{result.plan}});
    return result;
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
