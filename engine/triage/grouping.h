// Puts crashes into findings by their cause, and lets a person say otherwise. What a person says
// holds through every later triage.
#pragma once

#include "engine/triage/finding_store.h"

namespace assay {

struct CrashingInput {
    FindingInput input;
    CrashRecord crash;
};

// Gives the findings that they went to, by id. An input that the project has seen fail in this way
// stays in its finding, even if the sources have changed.
std::vector<FindingId> fileCrashes(FindingStore& store, const FindingOrigin& origin,
                                   std::span<const CrashingInput> crashes);

// Into the one with the lowest id, which takes the notes of all.
Finding mergeFindings(FindingStore& store, std::span<const FindingId> ids);

// Moves these inputs, named by their paths, file names or digests, to a new finding, and returns
// that. When they are all the inputs of a cause, later crashes of that cause follow them.
Finding splitFinding(FindingStore& store, FindingId id, std::span<const std::string> inputs);

// Replaces the project's list, and groups its crashes again. Nothing is run.
void ignoreFrames(FindingStore& store, const IgnoredFrames& frames);

} // namespace assay
