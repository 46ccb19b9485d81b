// A project's campaigns, in its one database. Like Project, it may be used from several threads and
// programs at once, each write is whole or absent, and the UI thread never calls it. Opened with
// OpenMode::ReadOnly it changes nothing, and a project that is older than campaigns has none.
#pragma once

#include "model/campaign/campaign.h"
#include "model/file/files.h"

#include <functional>
#include <memory>
#include <span>

namespace assay {

// What the user last asked of whichever process runs a campaign.
enum class CampaignWish { Run, Pause, Stop };
constexpr auto wordsOf(CampaignWish)
{
    return words("run", "pause", "stop");
}

// A file of a trial's that has been measured, or triaged.
struct TrialInput {
    std::string name;                    // relative to the trial's folder
    double seconds = 0;                  // of fuzzing, when it appeared
    std::optional<std::int64_t> finding; // of a crash or hang that came again in triage
};

// The sole right to run something, which ends with its holder or with the holder's process.
class RunClaim {
public:
    virtual ~RunClaim() = default;
};

class CampaignStore {
public:
    virtual ~CampaignStore() = default;

    virtual Path folder() const = 0;     // the project's, absolute
    virtual std::int64_t revision() = 0; // cheap; changes whenever another connection has written

    // By id. A campaign or trial that is stored as running, and has no claim on it, is given as
    // interrupted or paused. A kill changes no revision, so ask again now and then.
    virtual std::vector<StoredCampaign> campaigns() = 0;
    virtual std::optional<StoredCampaign> campaign(CampaignId id) = 0;
    virtual std::vector<CampaignTrial> trials(CampaignId id) = 0;
    virtual std::optional<CampaignTrial> trial(TrialId id) = 0;

    // In order of time, and only those later than `after`.
    virtual std::vector<Snapshot> snapshots(TrialId id, std::optional<double> after = {}) = 0;
    virtual std::vector<std::string> metricNames(TrialId id) = 0;
    virtual std::vector<MetricPoint> metric(TrialId id, const std::string& name) = 0;

    // By trial and time of first find. Findings that have since been merged are one bug.
    virtual std::vector<TrialBug> bugs(CampaignId id) = 0;

    // As last exported, which is always so at a trial's end. None, or empty, if they never were.
    virtual std::optional<BranchSet> branches(TrialId id) = 0;
    virtual std::vector<CoveredFile> lineCoverage(TrialId id) = 0;

    // The rest is for engine/campaign, and for tests.
    virtual void inOneTransaction(const std::function<void()>& work) = 0;
    virtual CampaignId addCampaign(const StoredCampaign& campaign) = 0;
    virtual TrialId addTrial(const CampaignTrial& trial) = 0;
    virtual void updateCampaign(CampaignId id,
                                const std::function<void(StoredCampaign&)>& change) = 0;
    virtual void saveTrial(const CampaignTrial& trial) = 0;
    virtual void addSnapshots(TrialId id, std::span<const Snapshot> snapshots) = 0;
    virtual void addMetrics(TrialId id, double seconds, const FuzzerMetrics& metrics) = 0;
    virtual void saveBug(const TrialBug& bug) = 0; // in place of the trial's with that finding
    virtual void saveCoverage(TrialId id, const BranchSet& branches,
                              const std::vector<CoveredFile>& files) = 0;
    virtual std::vector<TrialInput> inputs(TrialId id) = 0;
    virtual void addInputs(TrialId id, std::span<const TrialInput> inputs) = 0;
    virtual CampaignWish wish(CampaignId id) = 0;
    virtual void setWish(CampaignId id, CampaignWish wish) = 0;

    // Null if another holds it.
    virtual std::unique_ptr<RunClaim> claimCampaign(CampaignId id) = 0;
    virtual std::unique_ptr<RunClaim> claimTrial(TrialId id) = 0;

    // Seeds, logs, and each trial's corpus and crashes. They need not exist.
    Path campaignFolder(CampaignId id) const { return folder() / "campaigns" / std::to_string(id); }
    Path trialFolder(const CampaignTrial& trial) const
    {
        return campaignFolder(trial.campaign) / "trials" / std::to_string(trial.id);
    }
};

} // namespace assay
