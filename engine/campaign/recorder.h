// Measures a trial's samples, and stores each as a snapshot, whole or not at all.
#pragma once

#include "engine/campaign/gatherer.h"
#include "engine/campaign/trial_coverage.h"
#include "engine/campaign/trial_setting.h"

namespace assay {

class TrialRecorder {
public:
    // It goes on from what the store has of the trial.
    TrialRecorder(CampaignTrial& trial, const TrialSetting& setting);

    void record(TrialSample sample);
    bool ruleHolds() const { return m_trial.stopping && m_trial.stopping->stoppedAt; }

    // The branch set and the line coverage, if they have changed since they were last stored.
    void exportCoverage();

private:
    std::vector<TrialBug> triage(std::vector<TrialInput>& files);
    void applyRule(const Snapshot& snapshot);

    CampaignTrial& m_trial;
    const TrialSetting& m_setting;
    Path m_folder;
    TrialCoverage m_coverage;
    std::vector<Path> m_toReplay;
    bool m_isExported = true;
    int m_ticks = 0;
    int m_hangsTriaged = 0;
    std::map<std::int64_t, TrialBug> m_bugs; // by finding
    std::vector<Snapshot> m_history;         // only for a stopping rule
};

} // namespace assay
