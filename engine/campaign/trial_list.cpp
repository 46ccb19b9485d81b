#include "engine/campaign/trial_list.h"

#include "engine/ordering.h"

namespace assay {
namespace {

// An empty folder stands for a trial in which the fuzzer runs.
std::vector<std::string> foldersOf(const CampaignFuzzer& fuzzer, const std::string& target,
                                   int repetitions)
{
    if (!fuzzer.allowedTargets.empty() && std::ranges::count(fuzzer.allowedTargets, target) == 0)
        return {};
    if (const auto found = fuzzer.replayTrials.find(target); found != fuzzer.replayTrials.end())
        return found->second;
    return std::vector<std::string>(fuzzer.replayTrials.empty() ? repetitions : 0);
}

} // namespace

std::vector<CampaignTrial> trialsOf(const CampaignSpec& spec, std::size_t most)
{
    std::vector<CampaignTrial> trials;
    for (const CampaignTarget& target : spec.targets) {
        for (const CampaignFuzzer& fuzzer : spec.fuzzers) {
            int repetition = 0;
            for (const std::string& folder : foldersOf(fuzzer, target.name, spec.repetitions))
                trials.push_back({.fuzzer = fuzzer.id,
                                  .target = target.name,
                                  .repetition = ++repetition,
                                  .replayedFrom = folder});
            if (trials.size() >= most)
                return trials;
        }
    }
    sortStably(trials, [](const CampaignTrial& trial) { return trial.repetition; });
    return trials;
}

} // namespace assay
