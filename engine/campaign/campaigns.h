// Everything that a user does with a campaign. The window and the command both call these.
#pragma once

#include "engine/backends.h"
#include "engine/campaign/campaign_file.h"
#include "engine/campaign/campaign_store.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"

namespace assay {

struct CampaignRequest {
    CampaignFile file;    // from readCampaignFile, or just a spec
    RunOptions options;   // its jobs, if any, replace the spec's
    TargetRequest target; // the library of each hand-written harness that names none
    std::string label;    // goes before the spec's
    bool detach = false;  // run it in an `assay` process that outlives the caller
};

// A campaign of a project.
struct CampaignPlace {
    Path project;
    CampaignId id = 0; // 0: the latest
};

struct CampaignStatus {
    StoredCampaign campaign;
    std::vector<CampaignTrial> trials;
    std::vector<TrialBug> bugs;
};

// Throws Error only if the file cannot be read.
CampaignFile readCampaignFile(const Path& file, const Backends& backends);

// The file's mistakes, and the fuzzers, targets and folders that it names and are not there. It
// builds, runs and writes nothing.
std::vector<CampaignMistake> checkCampaign(const CampaignRequest& request,
                                           const Backends& backends);

// Throws Error(BadInput), if there are any: the first is its message, and the others its
// transcript.
void refuseMistakes(const CampaignRequest& request, const Backends& backends);

// Refuses mistakes before anything runs. Then it stores the campaign, tells `stored`, and runs it
// as resumeCampaign does.
CampaignStatus startCampaign(const CampaignRequest& request, const Backends& backends,
                             const Job& job, const std::function<void(CampaignId)>& stored = {});

// Runs what is left of it, and returns when it is over or paused; a stop of the job pauses it.
// With `detach` it returns once another process has taken it up. Throws Error if it is running.
CampaignStatus resumeCampaign(const CampaignPlace& place, bool detach, const Backends& backends,
                              const Job& job);

// Runs what is left of one trial, whether or not others of its campaign run elsewhere.
CampaignStatus runOneTrial(const Path& project, TrialId trial, const Backends& backends,
                           const Job& job);

// Each returns once the last snapshots are stored. Only a paused campaign can be resumed.
CampaignStatus pauseCampaign(const CampaignPlace& place, const Backends& backends, const Job& job);
CampaignStatus stopCampaign(const CampaignPlace& place, const Backends& backends, const Job& job);

// Gives each trial more time, also those that are finished or stopped. A campaign that is running
// takes that up; any other is left paused, for resumeCampaign.
CampaignStatus extendCampaign(const CampaignPlace& place, double moreSeconds,
                              const Backends& backends);

// Reports the progress of a campaign that runs elsewhere, until it does so no more. A stop of the
// job ends only the watching.
CampaignStatus attachCampaign(const CampaignPlace& place, const Backends& backends, const Job& job);

// Throws Error if the project has no such campaign.
CampaignStatus campaignStatus(const CampaignPlace& place, const Backends& backends);

struct MinimisedCorpus {
    std::string target;
    Path folder;
    std::int64_t filesBefore = 0;
    std::int64_t filesAfter = 0;
    std::int64_t bytesBefore = 0;
    std::int64_t bytesAfter = 0;
};

// For each target, few of its trials' inputs that cover what all do. The trials keep theirs.
std::vector<MinimisedCorpus> minimiseCampaign(const CampaignPlace& place, const Backends& backends,
                                              const Job& job);

// For startCampaign: a campaign that measures these AFL++ or libFuzzer output folders, one trial
// each. An empty `fuzzer` is told from each folder's layout.
CampaignSpec replaySpec(const CampaignTarget& target, const std::vector<Path>& folders,
                        const std::string& fuzzer, const Backends& backends);

enum class CampaignAction { Run, Status, Pause, Resume, Extend, Stop, Attach, Minimise, Replay };
constexpr auto wordsOf(CampaignAction)
{
    return words("run", "status", "pause", "resume", "extend", "stop", "attach", "minimise",
                 "replay");
}

// A request with no file gives `assay campaign campaign.yaml`. A stored campaign's own file is
// `campaign.yaml` in its folder.
std::vector<std::string> commandFor(const CampaignRequest& request);
std::vector<std::string> commandFor(CampaignAction action, const CampaignPlace& place,
                                    double moreSeconds = 0);

} // namespace assay
