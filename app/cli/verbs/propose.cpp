#include "engine/propose/propose.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/output/model_page.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/propose/dynamic_ranking.h"
#include "engine/rank/ranking_text.h"
#include "model/message/texts/cli.def"

namespace assay::cli {
namespace {

const Path& fileOf(const Proposal& proposal, const Standing& row)
{
    return std::ranges::find(proposal.plans, row.id, &StoredPlan::id)->file;
}

std::vector<ApiFunction> uncallableFunctions(const Api& api)
{
    std::vector<ApiFunction> functions;
    std::ranges::copy_if(api.functions, std::back_inserter(functions),
                         [](const ApiFunction& each) { return each.uncallable.has_value(); });
    return functions;
}

Json uncallableJson(const ApiFunction& each)
{
    return {{"function", each.function.symbol}, {"reason", inWords(*each.uncallable)}};
}

Json jsonOf(const Proposal& proposal, const Path& project)
{
    const auto planJson = [&](const Standing& row) {
        Json json = standingJson(row);
        json["producer"] = row.producer;
        json["path"] = pathJson(fileOf(proposal, row));
        return json;
    };
    return {{"project", pathJson(project)},
            {"target", proposal.target.name},
            {"functions", proposal.api.functions.size()},
            {"plans", arrayOf(proposal.ranking.rows, planJson)},
            {"unranked", wordsOrNull(proposal.ranking.unranked)},
            {"uncallable", arrayOf(uncallableFunctions(proposal.api), uncallableJson)}};
}

void addUncallable(Page& page, const Api& api, std::size_t limit)
{
    const std::vector<ApiFunction> functions = uncallableFunctions(api);
    if (functions.empty())
        return;
    std::vector<Row> rows;
    for (const ApiFunction& each : firstOf(functions, limit))
        rows.push_back({Span(each.function.symbol), *each.uncallable});
    page.heading(text::cliUncallableHeading(functions.size()));
    page.table({{}, {}}, std::move(rows), 2);
    page.noteCut(functions.size(), limit, 2);
}

Page pageOf(const Proposal& proposal, std::size_t limit)
{
    Page page;
    page.heading(text::cliProposedHeading(proposal.target.name, proposal.api.functions.size(),
                                          proposal.plans.size()));
    page.gap();
    addRanking(page, proposal.ranking, limit);
    addUncallable(page, proposal.api, limit);
    if (!proposal.plans.empty()) {
        page.gap();
        page.paragraph(text::cliPlansAt(proposal.plans.front().file.parent_path()));
        page.paragraph({text::cliAfterPropose(), Tone::Faint});
    }
    return page;
}

} // namespace

Answer runPropose(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const ProposeArguments arguments = proposeArguments(invocation);
    const ProposeRequest& request = arguments.request;
    ModelProposal result =
        arguments.model.withConsent([&](const std::optional<ModelSettings>& model) {
            return model ? proposeWithModel(
                               {request, *model, arguments.modelPlans, arguments.modelAttempts},
                               backends, job)
                         : ModelProposal{propose(request, backends, job)};
        });
    Proposal& proposal = result.proposal;
    if (arguments.dynamic)
        proposal.ranking = dynamicRanking(proposal, request.options, backends, job);

    const bool anyUnblocked = std::ranges::any_of(
        proposal.ranking.rows, [](const Standing& row) { return row.blocks == 0; });
    Answer answer{result.failure ? Exit::CannotRun : yesIf(anyUnblocked),
                  jsonOf(proposal, request.options.project),
                  pageOf(proposal, listLimit(invocation.isVerbose()))};
    if (const auto model = arguments.model.settings()) {
        answer.json["model"] = modelJson(result, model->name);
        addModelAttempts(answer.page, result, model->name);
    }
    return answer;
}

} // namespace assay::cli
