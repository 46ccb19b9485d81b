// Puts crashes into findings by their cause, and lets a person say otherwise. What a person says
// holds through every later triage.
#pragma once

#include "engine/triage/finding_store.h"

namespace assay {

// Gives the finding that each went to.
std::vector<FindingId> fileSightings(FindingStore& store, std::vector<Sighting> sightings);

// Into the one with the lowest id, which takes the notes of all.
Finding mergeFindings(FindingStore& store, std::span<const FindingId> ids);

// Moves these inputs, named by their digests, to a new finding, and returns that. When they are
// all the inputs of a cause, later crashes of that cause follow them.
Finding splitFinding(FindingStore& store, FindingId id, std::span<const std::string> digests);

// Replaces the project's list, and groups its crashes again. Nothing is run.
void ignoreFrames(FindingStore& store, const IgnoredFrames& frames);

} // namespace assay
