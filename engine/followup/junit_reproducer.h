// A Java finding as one JUnit 5 test, which holds the harness and the input.
#pragma once

#include "engine/followup/reproducer.h"
#include "engine/triage/subject.h"

namespace assay {

// It needs Jazzer only for a detector's finding, or a harness that takes a FuzzedDataProvider. Its
// command runs it without JUnit. The subject is the finding's, with perhaps a narrower plan.
Reproducer junitReproducerOf(const Finding& finding, std::string input, TriageSubject& subject,
                             const Job& job);

} // namespace assay
