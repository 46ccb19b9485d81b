#include "ui/campaigns/setup/offers.h"

#include "engine/fuzzers/catalogue.h"

#include <algorithm>
#include <tuple>

namespace assay::ui {

CampaignOffers readOffers(Project& project, const Backends& backends)
{
    CampaignOffers offers{.fuzzers = backends.fuzzerCatalogue->fuzzers({})};
    for (const StoredTarget& stored : project.targets()) {
        for (Standing& standing : project.standings(stored.id))
            offers.plans.push_back({stored.target.name + ':' + standing.name, std::move(standing)});
    }
    std::ranges::sort(offers.plans, {}, [](const OfferedPlan& plan) {
        const Standing& standing = plan.standing;
        const bool passed = standing.verdict && standing.verdict != CertificateVerdict::Refused;
        return std::tuple(!standing.shipped, !passed, standing.blocks > 0,
                          std::string_view(plan.name));
    });
    return offers;
}

} // namespace assay::ui
