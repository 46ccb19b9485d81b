// Other producers' plans for the same entry point, which D11 holds a harness against.
#pragma once

#include "engine/project/project.h"

namespace assay {

struct HarnessTrial;

// The best of each other producer, and two at most. None is blocked.
std::vector<Plan> peersOf(const Plan& plan, Project& project);

// Warns of each peer that crashes on other inputs than the harness. Returns how many were run.
// The harness crashes on `crashing` and not on `clean`.
int compareWithPeers(HarnessTrial& trial, std::span<const std::string> clean,
                     std::span<const std::string> crashing, Checked& found);

} // namespace assay
