#include "app/cli/interruption.h"
#include "app/cli/output/campaign_page.h"
#include "app/cli/syntax/campaign_arguments.h"
#include "app/cli/verbs/verb.h"
#include "model/message/texts/campaign_cli.def"

namespace assay::cli {
namespace {

Answer answerWith(const CampaignStatus& status, const Path& project, const Backends& backends)
{
    const auto store = backends.openCampaigns(project, OpenMode::ReadOnly);
    return {Exit::Yes, campaignJson(status, *store), campaignPage(status, project)};
}

// Of a campaign that this command ran or watched: a bug or a failed trial is a no.
Answer outcomeOf(const CampaignStatus& status, const Path& project, const Backends& backends,
                 const Job& job)
{
    Answer answer = answerWith(status, project, backends);
    const bool failed =
        std::ranges::count(status.trials, TrialState::Failed, &CampaignTrial::state) > 0;
    if (job.stop.stop_requested())
        answer.exit = static_cast<Exit>(Interruption::exitCode());
    else if (status.campaign.why || status.campaign.state == CampaignState::Interrupted)
        answer.exit = Exit::CannotRun;
    else if (status.campaign.state != CampaignState::Running)
        answer.exit = yesIf(status.bugs.empty() && !failed);
    return answer;
}

Answer checkAnswer(const CampaignRequest& request, const Backends& backends)
{
    refuseMistakes(request, backends);
    const auto said = [](const Message& remark) { return inWords(remark); };
    Answer answer{Exit::Yes,
                  {{"trials", Json::array()}, {"remarks", arrayOf(request.file.remarks, said)}}};
    answer.page.paragraph(text::campaignFileIsSound(request.file.file));
    for (const Message& remark : request.file.remarks)
        answer.page.paragraph({remark, Tone::Caution});
    return answer;
}

Answer statusAnswer(const CampaignPlace& place, const Backends& backends)
{
    const CampaignStatus status = campaignStatus(place, backends);
    Answer answer = answerWith(status, place.project, backends);
    std::vector<Row> others;
    for (const StoredCampaign& each :
         backends.openCampaigns(place.project, OpenMode::ReadOnly)->campaigns()) {
        answer.json["campaigns"].push_back(
            {{"id", each.id}, {"name", each.name}, {"state", wordFor(each.state)}});
        if (each.id != status.campaign.id)
            others.push_back(
                {Span(std::to_string(each.id)), Span(each.name), Span(wordFor(each.state))});
    }
    if (!others.empty()) {
        answer.page.heading(text::campaignOthers());
        answer.page.table({{{}, Align::Right}, {}, {}}, std::move(others), 2);
    }
    return answer;
}

Answer minimiseAnswer(const CampaignPlace& place, const Backends& backends, const Job& job)
{
    Answer answer{Exit::Yes, {{"corpora", Json::array()}}};
    for (const MinimisedCorpus& each : minimiseCampaign(place, backends, job)) {
        answer.json["corpora"].push_back({{"target", each.target},
                                          {"folder", pathJson(each.folder)},
                                          {"files_before", each.filesBefore},
                                          {"files_after", each.filesAfter},
                                          {"bytes_before", each.bytesBefore},
                                          {"bytes_after", each.bytesAfter}});
        answer.page.paragraph(text::campaignMinimised(each.target, each.filesBefore,
                                                      each.bytesBefore, each.filesAfter,
                                                      each.bytesAfter, each.folder));
    }
    if (answer.json["corpora"].empty())
        answer.page.paragraph(text::campaignNothingToMinimise());
    return answer;
}

// One that was over runs on. One that is running or paused stays so.
CampaignStatus extended(const CampaignArguments& arguments, const Backends& backends,
                        const Job& job)
{
    const bool wasOver =
        campaignStatus(arguments.place, backends).campaign.state >= CampaignState::Finished;
    const CampaignStatus status = extendCampaign(arguments.place, arguments.seconds, backends);
    return wasOver ? resumeCampaign(arguments.place, arguments.request.detach, backends, job)
                   : status;
}

} // namespace

Answer runCampaignVerb(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const CampaignArguments arguments = campaignArguments(invocation, backends);
    const CampaignPlace& place = arguments.place;
    const auto outcome = [&](const CampaignStatus& status) {
        return outcomeOf(status, place.project, backends, job);
    };
    switch (arguments.action) {
    case CampaignAction::Run:
    case CampaignAction::Replay:
        return arguments.onlyChecks ? checkAnswer(arguments.request, backends)
                                    : outcome(startCampaign(arguments.request, backends, job));
    case CampaignAction::Resume:
        return outcome(arguments.trial != 0
                           ? runOneTrial(place.project, arguments.trial, backends, job)
                           : resumeCampaign(place, arguments.request.detach, backends, job));
    case CampaignAction::Extend:
        return outcome(extended(arguments, backends, job));
    case CampaignAction::Attach:
        return outcome(attachCampaign(place, backends, job));
    case CampaignAction::Pause:
        return answerWith(pauseCampaign(place, backends, job), place.project, backends);
    case CampaignAction::Stop:
        return answerWith(stopCampaign(place, backends, job), place.project, backends);
    case CampaignAction::Minimise:
        return minimiseAnswer(place, backends, job);
    case CampaignAction::Status:
        break;
    }
    return statusAnswer(place, backends);
}

} // namespace assay::cli
