#include "app/cli/output/campaign_page.h"
#include "model/finding/finding.h"
#include "model/format/campaign_form.h"
#include "model/format/input_forms.h"

namespace assay::cli {
namespace {

Json bugJson(const TrialBug& bug)
{
    return {{"trial", bug.trial},         {"finding", labelOf(bug.finding)},
            {"signature", bug.signature}, {"kind", bug.kind},
            {"top_frame", bug.topFrame},  {"first_seconds", bug.firstSeconds},
            {"crashes", bug.crashes}};
}

// A trial that failed has no figures.
Json trialJson(const CampaignTrial& trial, const CampaignStore& store)
{
    const Snapshot last =
        trial.state == TrialState::Failed ? Snapshot() : trial.latest.value_or(Snapshot());
    return {{"id", trial.id},
            {"fuzzer", trial.fuzzer},
            {"target", trial.target},
            {"repetition", trial.repetition},
            {"state", wordFor(trial.state)},
            {"reason", wordsOrNull(trial.why)},
            {"device", textOrNull(trial.device)},
            {"log", textOrNull(trial.log)},
            {"seconds", trial.secondsRun()},
            {"coverage", toJson(last.coverage)},
            {"coverage_totals", toJson(trial.totals)},
            {"inputs_cut_short", trial.inputsCutShort},
            {"edges", orNull(last.edges)},
            {"executions", orNull(last.executions)},
            {"corpus_files", orNull(last.corpusFiles)},
            {"corpus_bytes", orNull(last.corpusBytes)},
            {"memory_bytes", orNull(last.memoryBytes)},
            {"disk_bytes", orNull(last.diskBytes)},
            {"crashes", orNull(last.crashes)},
            {"hangs", orNull(last.hangs)},
            {"bugs", orNull(last.bugs)},
            {"generated", orNull(last.generated)},
            {"digits", orNull(last.digits)},
            {"comparison_feedback", orNull(trial.comparisonFeedback)},
            {"stopping", toJson(trial.stopping)},
            {"seed", trial.seed},
            {"device", textOrNull(trial.device)},
            {"replayed_from", textOrNull(trial.replayedFrom)},
            {"folder", pathJson(store.trialFolder(trial))}};
}

} // namespace

Json campaignJson(const CampaignStatus& status, const CampaignStore& store)
{
    const StoredCampaign& campaign = status.campaign;
    const Path report = store.campaignFolder(campaign.id) / "report" / "index.html";
    return {
        {"id", campaign.id},
        {"name", campaign.name},
        {"labels", campaign.spec.labels},
        {"state", wordFor(campaign.state)},
        {"reason", wordsOrNull(campaign.why)},
        {"time_seconds", campaign.spec.seconds},
        {"trials", arrayOf(status.trials,
                           [&](const CampaignTrial& trial) { return trialJson(trial, store); })},
        {"bugs", arrayOf(status.bugs, bugJson)},
        {"remarks",
         arrayOf(campaign.remarks, [](const Message& remark) { return inWords(remark); })},
        {"folder", pathJson(store.campaignFolder(campaign.id))},
        {"report", isThere(report) ? pathJson(report) : Json()},
        {"project", pathJson(store.folder())}};
}

} // namespace assay::cli
