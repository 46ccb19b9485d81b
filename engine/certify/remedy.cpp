#include "engine/certify/remedy.h"

#include "engine/project/import_plan.h"
#include "model/format/plan_file.h"
#include "model/message/texts/blind_spots.def"

#include <algorithm>
#include <fmt/ranges.h>

namespace assay {
namespace {

void addProfiles(std::vector<Detector>& profiles, const std::vector<Detector>& more)
{
    for (const Detector profile : more) {
        if (std::ranges::count(profiles, profile) == 0)
            profiles.push_back(profile);
    }
}

void changeKnobs(Knobs& knobs, const Knobs& before, const Knobs& after)
{
    const auto change = [&](auto... members) {
        ((knobs.*members = before.*members == after.*members ? knobs.*members : after.*members),
         ...);
    };
    change(&Knobs::maxLength, &Knobs::minLength, &Knobs::timeoutSeconds, &Knobs::rssLimitMb,
           &Knobs::mallocLimitMb, &Knobs::sanitizers, &Knobs::detectLeaks, &Knobs::optimisation);
}

std::optional<Certificate> currentCertificate(const CertifyRequest& request,
                                              const Backends& backends)
{
    const std::shared_ptr<Project> project =
        backends.openProject(request.options.project, OpenMode::CreateIfMissing);
    const StoredPlan stored = importPlan(*project, request.plan);
    const std::optional<StoredCertificate> latest = project->certificate(stored.id);
    if (!latest || whyStale(latest->certificate, stored.plan))
        return std::nullopt;
    return latest->certificate;
}

Message closableIn(const Certificate& certificate)
{
    std::vector<std::string> ids;
    for (const BlindSpot& spot : certificate.cannotFind) {
        if (spot.remedy)
            ids.push_back(spot.id);
    }
    return ids.empty() ? text::gapNoneClosable() : verbatim(fmt::to_string(fmt::join(ids, ", ")));
}

const Remedy* remedyOf(const std::string& id, const Certificate& certificate)
{
    const auto spot = std::ranges::find(certificate.cannotFind, id, &BlindSpot::id);
    return spot != certificate.cannotFind.end() && spot->remedy ? &*spot->remedy : nullptr;
}

Error cannotClose(const std::string& id, const Certificate& certificate)
{
    const bool isListed = std::ranges::count(certificate.cannotFind, id, &BlindSpot::id) > 0;
    const Sentence<3> why = isListed ? text::gapWithoutRemedy : text::gapUnknown;
    return {ErrorKind::BadInput, why(certificate.plan, id, closableIn(certificate))};
}

} // namespace

CertifyRequest withRemedy(CertifyRequest request, const Certificate& certificate,
                          const Remedy& remedy)
{
    // Once its lift has been edited, it is the plan that the user means, and no longer the file.
    if (certificate.recipe && certificate.recipe->authoredHarness &&
        planDigest(request.plan) == certificate.planSha256)
        request.authoredHarness = certificate.recipe->authoredHarness->path;
    if (remedy.knobs)
        changeKnobs(request.plan.knobs, certificate.knobs, *remedy.knobs);
    if (certificate.recipe)
        addProfiles(request.profiles, certificate.recipe->profiles);
    addProfiles(request.profiles, remedy.profiles);
    request.campaignSeconds = std::max(request.campaignSeconds, remedy.campaignSeconds.value_or(0));
    return request;
}

CertifyRequest withGapsClosed(CertifyRequest request, const std::vector<std::string>& ids,
                              const Backends& backends, const Job& job)
{
    if (ids.empty())
        return request;
    // The stored one may come from a run that closed this very gap, and the same command must work
    // twice. The request as it stands then shows what there is to close.
    std::optional<Certificate> certificate = currentCertificate(request, backends);
    const auto isClosable = [&](const std::string& id) { return remedyOf(id, *certificate); };
    if (!certificate || !std::ranges::all_of(ids, isClosable))
        certificate = certify(request, backends, job).stored.certificate;

    for (const std::string& id : ids) {
        const Remedy* remedy = remedyOf(id, *certificate);
        if (remedy == nullptr)
            throw cannotClose(id, *certificate);
        job.report(progress::Note{text::gapClosing(id, remedy->advice)});
        request = withRemedy(std::move(request), *certificate, *remedy);
    }
    return request;
}

} // namespace assay
