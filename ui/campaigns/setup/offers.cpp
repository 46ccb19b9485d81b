#include "ui/campaigns/setup/offers.h"

#include "engine/fuzzers/catalogue.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/program/launch.h"

#include <algorithm>
#include <tuple>

namespace assay::ui {
namespace {

bool drivesWindows(const FuzzerDefinition& fuzzer)
{
    return fuzzer.name == fuzzerNameFor(ProgramKind::Desktop);
}

} // namespace

std::vector<std::string> usualFuzzersFor(const OfferedPlan* plan, const CampaignOffers& offers)
{
    if (plan && plan->program)
        return {fuzzerNameFor(*plan->program)};
    std::vector<std::string> names;
    for (const FuzzerDefinition& fuzzer : offers.fuzzers) {
        if (!fuzzer.whyUnavailable() && !fuzzer.instrumentsAsItRuns() && !drivesWindows(fuzzer) &&
            fuzzer.isForJvm == (plan && plan->isJava))
            names.push_back(fuzzer.name);
    }
    return names;
}

CampaignOffers readOffers(Project& project, const Backends& backends)
{
    CampaignOffers offers{.fuzzers = backends.fuzzerCatalogue->fuzzers({})};
    for (const StoredTarget& stored : project.targets()) {
        const auto& program = stored.target.program;
        for (Standing& standing : project.standings(stored.id))
            offers.plans.push_back({stored.target.name + ':' + standing.name, std::move(standing),
                                    program ? std::optional(program->kind) : std::nullopt,
                                    isJvm(stored.target)});
    }
    if (std::ranges::count(offers.plans, std::optional(ProgramKind::Desktop),
                           &OfferedPlan::program) == 0)
        std::erase_if(offers.fuzzers, drivesWindows);
    // In a project with no plans, a harness in either language may yet be added.
    std::erase_if(offers.fuzzers, [&](const FuzzerDefinition& fuzzer) {
        return !offers.plans.empty() &&
               std::ranges::count(offers.plans, fuzzer.isForJvm, &OfferedPlan::isJava) == 0;
    });
    std::ranges::sort(offers.plans, {}, [](const OfferedPlan& plan) {
        const Standing& standing = plan.standing;
        const bool passed = standing.verdict && standing.verdict != CertificateVerdict::Refused;
        return std::tuple(!standing.shipped, !passed, standing.blocks > 0,
                          std::string_view(plan.name));
    });
    return offers;
}

} // namespace assay::ui
