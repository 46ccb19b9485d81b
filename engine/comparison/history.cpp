#include "engine/comparison/history.h"

#include "engine/campaign/states.h"
#include "engine/project/file_name.h"

#include <charconv>

namespace assay {
namespace {

void refreshTrial(TrialHistory& history, const CampaignTrial& trial, CampaignStore& store,
                  OwnMetrics own)
{
    const bool hasChanged = history.trial != trial;
    history.trial = trial;
    std::vector<Snapshot>& known = history.snapshots;
    if (known.empty())
        known = store.snapshots(trial.id);
    else if (hasChanged)
        std::ranges::copy(store.snapshots(trial.id, known.back().seconds),
                          std::back_inserter(known));
    if (hasChanged || !history.branches)
        history.branches = store.branches(trial.id);
    if (hasChanged)
        history.metrics.clear();
    if (own == OwnMetrics::Read && history.metrics.empty()) {
        for (const std::string& name : store.metricNames(trial.id))
            history.metrics[name] = store.metric(trial.id, name);
    }
}

} // namespace

CampaignHistory readHistory(CampaignStore& store, CampaignId id, OwnMetrics own)
{
    CampaignHistory history{.project = store.folder(), .campaign = {.id = id}};
    refreshHistory(history, store, own);
    return history;
}

void refreshHistory(CampaignHistory& history, CampaignStore& store, OwnMetrics own)
{
    auto [campaign, trials, bugs] = statusOf(store, history.campaign.id);
    history.campaign = std::move(campaign);
    history.trials.resize(trials.size());
    for (std::size_t index = 0; index < trials.size(); ++index) {
        TrialHistory& each = history.trials[index];
        if (each.trial.id != trials[index].id)
            each = {};
        refreshTrial(each, trials[index], store, own);
        each.bugs.clear();
        std::ranges::copy_if(bugs, std::back_inserter(each.bugs),
                             [&](const TrialBug& bug) { return bug.trial == each.trial.id; });
        const auto overcounts = [known = std::ssize(each.bugs)](const Snapshot& snapshot) {
            return snapshot.bugs > known;
        };
        if (std::ranges::any_of(each.snapshots, overcounts)) {
            for (Snapshot& snapshot : each.snapshots)
                recountBugs(snapshot, each.trial.id, each.bugs);
        }
    }
}

CampaignPlace placeNamedBy(const Path& path)
{
    const Path whole = absolutePath(path);
    const std::string name = whole.filename();
    const char* last = name.data() + name.size();
    CampaignId id = 0;
    const bool isNumbered = std::from_chars(name.data(), last, id).ptr == last && id > 0;
    if (isNumbered && whole.parent_path().filename() == "campaigns" &&
        !isThere(whole / projectFileName))
        return {whole.parent_path().parent_path(), id};
    return {whole};
}

Path pathNaming(const CampaignPlace& place)
{
    const Path project = absolutePath(place.project);
    return place.id == 0 ? project : project / "campaigns" / std::to_string(place.id);
}

CampaignHistory readHistory(const CampaignPlace& place, const Backends& backends, OwnMetrics own)
{
    return readHistory(*backends.openCampaigns(place.project, OpenMode::ReadOnly), place.id, own);
}

std::vector<CampaignHistory> readHistories(std::span<const CampaignPlace> places,
                                           const Backends& backends, OwnMetrics own)
{
    std::vector<CampaignHistory> histories;
    for (const CampaignPlace& place : places) {
        CampaignHistory history = readHistory(place, backends, own);
        const auto isSame = [&](const CampaignHistory& other) {
            return other.project == history.project && other.campaign.id == history.campaign.id;
        };
        if (std::ranges::none_of(histories, isSame))
            histories.push_back(std::move(history));
    }
    return histories;
}

} // namespace assay
