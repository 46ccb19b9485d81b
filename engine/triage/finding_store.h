// A project's findings, in its one database. Like Project, it may be used from several threads and
// programs at once, each write is whole or absent, and the UI thread never calls it.
#pragma once

#include "engine/triage/cause.h"
#include "model/file/files.h"
#include "model/finding/finding.h"

#include <functional>
#include <span>

namespace assay {

enum class PlacedBy { ByCause, Merged, Split }; // the last two are a person's doing, and last
constexpr auto wordsOf(PlacedBy)
{
    return words("by_cause", "merged", "split");
}

// One input's crash in one subject. Findings are made of these.
struct Sighting {
    std::int64_t id = 0; // 0 until it is stored
    FindingId finding = 0;
    FindingInput input;
    std::string originKey;
    std::string signature;
    std::string callPath; // a digest of the functions on its stack
    PlacedBy placement = PlacedBy::ByCause;

    bool operator==(const Sighting&) const = default;
};

class FindingStore {
public:
    virtual ~FindingStore() = default;

    virtual Path folder() const = 0;     // the project's, absolute
    virtual std::int64_t revision() = 0; // changes whenever another connection has written

    virtual std::vector<Finding> findings() = 0; // by id

    // The id of a finding that was merged away gives the one that it went into.
    virtual std::optional<Finding> finding(FindingId id) = 0;

    // Reads, changes and writes in one transaction, so that a note and a running triage lose
    // nothing of each other's. Returns it as stored. Throws Error if there is no such finding.
    virtual Finding update(FindingId id, const std::function<void(Finding&)>& change) = 0;

    // Stores bytes under their digest. The path is relative to folder().
    virtual Path keepFile(std::string_view bytes) = 0;

    // None until a list has been imported, which an empty list is not.
    virtual std::optional<std::vector<KnownBug>> knownBugs() = 0;
    virtual void setKnownBugs(std::span<const KnownBug> bugs) = 0;

    // A1 to A5 over the findings of the latest triage; empty before the first.
    virtual FindingGateResults audit() = 0;
    virtual void setAudit(const FindingGateResults& results) = 0;

    virtual IgnoredFrames ignoredFrames() = 0;

    // The rest is for engine/triage/grouping.h, which keeps findings and sightings in step.
    virtual void inOneTransaction(const std::function<void()>& work) = 0;
    virtual void setIgnoredFrames(const IgnoredFrames& frames) = 0;
    virtual std::string saveOrigin(const FindingOrigin& origin) = 0; // gives its key
    virtual FindingOrigin origin(const std::string& key) = 0;
    virtual std::vector<Sighting> sightingsIn(FindingId id) = 0;
    virtual std::vector<Sighting> sightingsOfInput(const std::string& sha256) = 0;
    virtual CrashRecord crashOf(const Sighting& sighting) = 0;
    virtual void addSighting(const Sighting& sighting, const CrashRecord& crash) = 0;
    virtual void updateSighting(const Sighting& sighting) = 0;

    // Where crashes of a signature go.
    virtual std::optional<FindingId> findingFor(const std::string& signature) = 0;
    virtual void route(const std::string& signature, FindingId id) = 0;
    virtual void forgetRoutes() = 0;

    virtual FindingId addFinding(const Finding& finding) = 0;

    // Its sightings, its signatures and its id go to the other from now on.
    virtual void retire(FindingId id, FindingId into) = 0;
};

} // namespace assay
