// The parts of the cannot-find list, one a file, and what they share.
#pragma once

#include "engine/certify/blind_spots/blind_spots.h"

namespace assay::blind {

using Spots = std::vector<BlindSpot>;

struct Grounds {
    const Plan& plan;
    const Certificate& certificate;
    const std::optional<LibrarySight>& sight;

    bool isAuthored() const { return certificate.recipe && certificate.recipe->authoredHarness; }
    bool isOnJvm() const { return plan.target.language == Language::Jvm; }
};

void addInputLimits(const Grounds& grounds, Spots& spots);
void addDetectorLimits(const Grounds& grounds, Spots& spots);
void addJvmLimits(const Grounds& grounds, Spots& spots); // in place of the detectors'
void addPlanLimits(const Grounds& grounds, Spots& spots);
void addReachLimits(const Grounds& grounds, Spots& spots);
void addPlatformLimits(const Grounds& grounds, Spots& spots);
void addWhatDidNotRun(const Grounds& grounds, Spots& spots);

// An entry on some like things, unless there are none. `text` takes their number, which is `total`
// if that is more than are given.
void addListed(Spots& spots, std::string id, Sentence<1> text, std::vector<Exhibit> exhibits,
               std::optional<Remedy> remedy = {}, std::int64_t total = 0);

Remedy longerCampaign(const Certificate& certificate);

} // namespace assay::blind
