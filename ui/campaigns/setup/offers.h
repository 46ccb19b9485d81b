// What a campaign of this project can be made from.
#pragma once

#include "engine/backends.h"
#include "engine/fuzzers/definition.h"
#include "engine/project/project.h"

namespace assay::ui {

struct OfferedPlan {
    std::string name; // `library:plan`
    Standing standing;
    std::optional<ProgramKind> program; // none for a library's
    bool isJava = false;
};

struct CampaignOffers {
    std::vector<OfferedPlan> plans; // those that were shipped first, then the other certified ones
    std::vector<FuzzerDefinition> fuzzers;
};

// Those that can run, and that a new campaign on it starts with. With no plan, a library's.
std::vector<std::string> usualFuzzersFor(const OfferedPlan* plan, const CampaignOffers& offers);

// It waits for the database.
CampaignOffers readOffers(Project& project, const Backends& backends);

} // namespace assay::ui
