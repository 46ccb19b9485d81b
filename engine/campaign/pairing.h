// A fuzzer takes either native harnesses or the JVM's, and one campaign may have both.
#pragma once

#include "engine/fuzzers/definition.h"
#include "model/campaign/campaign.h"

#include <span>

namespace assay {

// Keeps each fuzzer to the subjects that it can run, and remarks on it. libFuzzer on nothing but
// Java is Jazzer. Throws Error(BadInput) if a fuzzer or a subject is left with no partner, and
// Error(CannotRun) if Java would have to be sent to a device.
void pairFuzzersWithSubjects(StoredCampaign& campaign, std::span<const FuzzerDefinition> known);

} // namespace assay
