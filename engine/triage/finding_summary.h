// Keeps what a finding says of its inputs in step with its sightings.
#pragma once

#include "engine/triage/finding_store.h"

namespace assay {

// Its inputs, its first crash and origin, and why it is one group. It must have a sighting.
Finding summariseFinding(FindingStore& store, FindingId id);

// Retires `id`. The other finding takes its sightings, and whatever people added to it.
void absorbFinding(FindingStore& store, FindingId id, FindingId into);

// Throws Error if the project has no such finding.
Finding requireFinding(FindingStore& store, FindingId id);

void addSources(FindingInput& input, const std::vector<std::string>& sources);

} // namespace assay
