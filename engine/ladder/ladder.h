// Judges the findings of one subject by gates F1 to F8, and audits a set of them by A1 to A5. It
// replays the user's own crashing inputs and classifies what is reported; it builds no exploit.
#pragma once

#include "engine/triage/finding_store.h"
#include "engine/triage/subject.h"

namespace assay {

class LadderRig;

// What the project knows beside the finding that is being judged.
struct FindingContext {
    Path project; // the folder that kept inputs are relative to
    std::vector<Finding> findings;
    std::optional<std::vector<KnownBug>> knownBugs; // none: no list has been imported

    static FindingContext of(FindingStore& store);
};

// Its builds are made when first needed, and shared by all findings. Several threads may use it at
// once. What cannot be built or run is a gate that did not run: only Cancelled is thrown.
class Ladder {
public:
    // The subject outlives it, and may be a log.
    Ladder(TriageSubject& subject, IgnoredFrames ignored = {});
    ~Ladder();

    // Call it once the finding has been minimised. Evidence that was attached earlier is kept.
    Judgement judge(const Finding& finding, const FindingContext& context, const Job& job) const;

    // Of findings that have been judged.
    FindingGateResults audit(std::span<const Finding> findings, const Path& project,
                             const Job& job) const;

private:
    std::unique_ptr<LadderRig> m_rig;
};

} // namespace assay
