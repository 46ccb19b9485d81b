// What a person records of a finding. None of it changes Assay's own verdict.
#pragma once

#include "engine/triage/finding_store.h"

namespace assay {

// Each returns the finding as stored, and throws Error(BadInput) if there is none of that id.
Finding addNote(FindingStore& store, FindingId id, const std::string& note,
                const std::string& author);
Finding setStatus(FindingStore& store, FindingId id, FindingStatus status);

// It needs a rung or a blame, and a reason; the time is filled in. None takes the override away.
Finding overrideVerdict(FindingStore& store, FindingId id, std::optional<FindingOverride> verdict);

// Both group the project's crashes again, if the list changes.
void addIgnoredFrames(FindingStore& store, const IgnoredFrames& patterns);
void removeIgnoredFrames(FindingStore& store, const IgnoredFrames& patterns);

std::string userName(); // for `author`

} // namespace assay
