// A campaign as a project holds it.
#pragma once

#include "model/campaign/spec.h"
#include "model/campaign/trial.h"
#include "model/finding/origin.h"

namespace assay {

enum class CampaignState {
    Waiting, // nothing has run it yet
    Running,
    Paused,
    Interrupted, // its process is gone, after a kill or a reboot
    Finished,    // every trial is over, though some may have failed
    Stopped,
};
constexpr auto wordsOf(CampaignState)
{
    return words("waiting", "running", "paused", "interrupted", "finished", "stopped");
}

// A target as it was when the campaign was made, which later edits do not change.
struct CampaignSubject {
    std::string name;       // CampaignTarget::name
    FindingOrigin origin;   // the plan or harness, its library and its knobs
    std::string planSha256; // as a certificate names it; empty for a hand-written harness
    std::string sourcesKey; // of the library's sources and flags
    InputSet seeds;
    std::string dictionarySha256;

    bool operator==(const CampaignSubject&) const = default;
};

struct StoredCampaign {
    CampaignId id = 0;
    std::string name;      // `2026-03-01_142233-label`
    std::string createdAt; // ISO 8601, UTC
    CampaignSpec spec;
    std::uint64_t seed = 0;
    std::vector<CampaignSubject> subjects;          // in the order of the spec's targets
    std::map<std::string, std::string> environment; // `assay`, `compiler`, `platform`, `cores`
    std::vector<Message> remarks; // such as the keys of its file that had no effect

    CampaignState state = CampaignState::Waiting;
    std::optional<Message> why; // it paused by itself

    bool operator==(const StoredCampaign&) const = default;
};

} // namespace assay
