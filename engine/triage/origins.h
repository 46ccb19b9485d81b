// Works out what a triage is to run its inputs on.
#pragma once

#include "engine/project/project.h"
#include "engine/triage/triage.h"

namespace assay {

// By the file alone. Throws Error(BadInput) if it is none of them.
SubjectKind kindOfSubject(const Path& file);

// A harness for which no library is named gets the project's, if that has just one. Sources that
// were only found in a folder, and do not compile, are left out with a note.
FindingOrigin originOf(const TriageRequest& request, Project& project, const Backends& backends,
                       const Job& job);

// Other ways to run the inputs that do not crash: with no optimisation, which can take a fault
// away, under MemorySanitizer, or on standard input.
std::vector<FindingOrigin> alternativesTo(const FindingOrigin& origin,
                                          const TriageRequest& request);

// The faults in the certificate of one of a project's plans.
struct CampaignCrashes {
    FindingOrigin origin;
    std::vector<Path> inputs;
    std::string log; // the reports of those that have no input
    Path certificate;
};

std::vector<CampaignCrashes> crashesOfCampaigns(Project& project, const TriageRequest& request);

} // namespace assay
