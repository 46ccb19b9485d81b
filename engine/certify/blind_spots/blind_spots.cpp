#include "engine/certify/blind_spots/blind_spots.h"

#include "engine/certify/blind_spots/subjects.h"
#include "engine/jobs/requests.h"
#include "model/message/texts/blind_spots.def"

#include <algorithm>
#include <cmath>

namespace assay {
namespace blind {

void addListed(Spots& spots, std::string id, Sentence<1> text, std::vector<Exhibit> exhibits,
               std::optional<Remedy> remedy, std::int64_t total)
{
    constexpr std::size_t maxExhibits = 40;
    total = std::max<std::int64_t>(total, std::ssize(exhibits));
    if (total == 0)
        return;
    exhibits.resize(std::min(exhibits.size(), maxExhibits));
    const std::int64_t leftOut = total - std::ssize(exhibits);
    spots.push_back({std::move(id), text(total), std::move(exhibits), leftOut, std::move(remedy)});
}

Remedy longerCampaign(const Certificate& certificate)
{
    constexpr double growth = 4;
    double last = certificate.campaign ? certificate.campaign->seconds : 0;
    if (certificate.recipe)
        last = certificate.recipe->campaignSeconds;
    const double seconds = std::max(std::ceil(growth * last), CertifyRequest().campaignSeconds);
    return {.advice = text::remedyLongerCampaign(std::llround(seconds)),
            .campaignSeconds = seconds};
}

} // namespace blind

std::vector<BlindSpot> blindSpotsOf(const Plan& plan, const Certificate& certificate,
                                    const std::optional<LibrarySight>& sight)
{
    const blind::Grounds grounds{plan, certificate, sight};
    blind::Spots spots;
    blind::addInputLimits(grounds, spots);
    if (grounds.isOnJvm())
        blind::addJvmLimits(grounds, spots);
    else
        blind::addDetectorLimits(grounds, spots);
    blind::addPlanLimits(grounds, spots);
    blind::addReachLimits(grounds, spots);
    blind::addPlatformLimits(grounds, spots);
    blind::addWhatDidNotRun(grounds, spots);
    return spots;
}

} // namespace assay
