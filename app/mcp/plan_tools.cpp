// The tools that take a plan. Whatever it says, only the gates give its verdict.
#include "app/cli/output/json.h"
#include "app/mcp/confinement.h"
#include "app/mcp/tool.h"
#include "engine/certify/certify.h"
#include "engine/run/device.h"
#include "engine/run/lines.h"
#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"
#include "model/message/texts/tool_server.def"
#include "model/text/characters.h"

namespace assay::mcp {
namespace {

constexpr double longestCampaignSeconds = 900;

Plan planIn(const Json& arguments)
{
    return parsePlan(jsonText(arguments["plan"]), "plan");
}

Json validatePlan(const Json& arguments, ToolSetting& setting, const Job& /*job*/)
{
    const Plan plan = planIn(arguments);
    const bool isModels = !setting.permissions.model.empty() ||
                          startsWithAny(lowered(plan.producer), words("llm", "model"));
    if (isModels && !plan.rawBlocks.empty())
        throw Refusal(text::mcpRawBlock());
    const GateResults gates = validate(plan);
    return {{"shippable", !isBlocked(gates)},
            {"blocking", blockingJson(gates)},
            {"gates", cli::gatesJson(gates)},
            {"next", inWords(isBlocked(gates) ? text::mcpNextMend() : text::mcpNextCertify())}};
}

Json certifyPlan(const Json& arguments, ToolSetting& setting, const Job& job)
{
    const Permissions& permissions = setting.permissions;
    const Plan given = planIn(arguments);
    CertifyRequest request{.plan = confined(given, permissions.root),
                           .options = permissions.options};
    request.campaignSeconds = arguments.value("campaign_seconds", request.campaignSeconds);
    request.positiveControl = arguments.value("positive_control", false);
    if (request.campaignSeconds > longestCampaignSeconds)
        throw Refusal(text::mcpKnobRefused("campaign_seconds"));
    if (!setting.backends.device->sandboxed())
        throw Refusal(text::mcpNoSandbox());
    // The certificate names who wrote the plan, and the plan's own word for that is the client's.
    if (!setting.proposed.contains(planDigest(given)))
        request.plan.producer = permissions.model.empty() ? "mcp" : "model:" + permissions.model;

    const StoredCertificate stored = certify(request, setting.backends, job).stored;
    Json json = cli::certificateJson(stored.certificate, absolutePath(request.options.project));
    json["producer"] = stored.certificate.producer;
    json["certificate"] = cli::pathJson(stored.file);
    json["blocking"] = blockingJson(stored.certificate.gates);
    if (!json["blocking"].empty())
        json["reason"] = Json(json["blocking"][0]["message"]);
    return json;
}

} // namespace

std::vector<Tool> planTools()
{
    const ToolArgument plan{"plan", ArgumentType::Object, "A plan, as hf_schema describes", true};
    return {
        {"hf_validate",
         Ring::RunsNothing,
         "Runs the static gates on a plan.",
         {plan},
         validatePlan},
        {"hf_certify",
         Ring::BuildsAndRuns,
         "Builds a plan, runs every gate on it in a sandbox, and issues a certificate.",
         {plan,
          {"campaign_seconds", ArgumentType::Count, "How long to fuzz: 8 by default, 900 at most"},
          {"positive_control", ArgumentType::Switch,
           "Also plant defects for it to find. Without this the verdict is at best provisional"}},
         certifyPlan},
    };
}

} // namespace assay::mcp
