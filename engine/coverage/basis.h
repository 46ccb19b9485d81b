// Which of a project's plans its reach is judged by, and whether a result still describes them.
#pragma once

#include "engine/coverage/report.h"
#include "engine/project/project.h"

namespace assay {

struct ReplayedHarness {
    Plan plan;
    Path harness;
    std::vector<Path> corpus;
};

// As the files stand, since they are what a user fuzzes. Empty if nothing was shipped.
std::vector<ReplayedHarness> readSuite(const Path& project, std::string_view target);

std::vector<Plan> unblockedPlans(Project& project, TargetId target);

struct ChosenPlans {
    ReachBasis basis = ReachBasis::Proposals;
    std::vector<Plan> plans; // none for Proposals
};

ChosenPlans choosePlans(const std::vector<ReplayedHarness>& suite, Project& project,
                        TargetId target);

// For Provenance::key.
std::string provenanceKey(const Target& target, const ChosenPlans& chosen);
std::string provenanceKey(const Target& target, const std::vector<ReplayedHarness>& suite);

// None if `key` is its key and its inputs are as they were.
std::optional<Message> whyOutdated(const Provenance& provenance, const std::string& key);

} // namespace assay
