#include "app/cli/output/model_page.h"

#include "model/message/texts/language_model.def"

namespace assay::cli {
namespace {

bool isAcceptedReply(const ModelAttempt& attempt)
{
    return attempt.judgement.outcome == ReplyOutcome::Accepted;
}

Json modelAttemptJson(const ModelAttempt& attempt)
{
    return {{"outcome", wordFor(attempt.judgement.outcome)},
            {"repair", attempt.isRepair},
            {"plan", attempt.plan && isAcceptedReply(attempt) ? Json(attempt.plan->name) : Json()},
            {"reasons", arrayOf(attempt.judgement.reasons,
                                [](const Message& reason) { return inWords(reason); })}};
}

} // namespace

Json modelJson(const ModelProposal& result, const std::string& model)
{
    return {{"name", model},
            {"accepted", std::ranges::count_if(result.attempts, isAcceptedReply)},
            {"attempts", arrayOf(result.attempts, modelAttemptJson)},
            {"error", result.failure ? Json(result.failure->what()) : Json()}};
}

void addModelAttempts(Page& page, const ModelProposal& result, const std::string& model)
{
    std::vector<Row> rows;
    for (const ModelAttempt& attempt : result.attempts) {
        const auto& [outcome, reasons] = attempt.judgement;
        const Message name = verbatim(attempt.plan ? attempt.plan->name : "");
        rows.push_back({Span(std::to_string(rows.size() + 1)),
                        {attempt.isRepair ? text::modelRepairTurn() : Message(), Tone::Faint},
                        {describe(outcome), isAcceptedReply(attempt) ? Tone::Good : Tone::Caution},
                        reasons.empty() ? name : reasons.front()});
    }
    page.heading(text::modelAttemptsHeading(
        model, std::ranges::count_if(result.attempts, isAcceptedReply), result.attempts.size()));
    page.table({{{}, Align::Right}, {}, {}, {}}, std::move(rows), 2);
    if (result.failure)
        page.paragraph({result.failure->message(), Tone::Bad});
}

} // namespace assay::cli
