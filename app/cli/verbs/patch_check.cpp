#include "app/cli/syntax/model_arguments.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/patch/check_patch.h"
#include "engine/patch/patch_report.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/cli_help.def"
#include "model/message/texts/patch.def"

#include <cmath>

namespace assay::cli {
namespace {

constexpr double longestPatchBudget = 7.0 * 24 * 60 * 60;

PatchRequest patchArguments(const Invocation& invocation, ModelArguments& model)
{
    PatchRequest request;
    RegionLimits& region = request.region;
    Syntax syntax{{{"PATCH", text::helpPatch(), into(request.patch)},
                   {"HEADER", text::helpHeader(), into(request.target.headers), Repeats::Yes}},
                  targetFlags(request.target)};
    syntax.add({
        {"--root", "DIR", text::helpPatchRoot(), into(request.root)},
        {"--applied", "", text::helpPatchApplied(), into(request.isApplied)},
        {"--reproducer", "FILE", text::helpPatchReproducer(), into(request.reproducer)},
        {"--harness", "FILE", text::helpPatchHarness(), into(request.harness)},
        numberFlag("--budget", "S", text::helpPatchBudget(std::lround(request.budgetSeconds)),
                   request.budgetSeconds, 1.0, longestPatchBudget),
        numberFlag("--region-size", "N", text::helpPatchRegionSize(region.functions),
                   region.functions, 1),
        numberFlag("--region-depth", "N", text::helpPatchRegionDepth(region.depth), region.depth),
        numberFlag("--wanted", "N", text::helpPatchWanted(request.wanted), request.wanted, 1),
        numberFlag("--attempts", "N", text::helpPatchAttempts(request.attempts), request.attempts,
                   1),
    });
    syntax.add(model.flags());
    request.options = invocation.parse(syntax);
    if (request.patch.empty())
        throw invocation.missing("PATCH");
    settleTarget(request.target, invocation, "HEADER");
    return request;
}

Json messagesJson(const std::vector<Message>& messages)
{
    return arrayOf(messages, [](const Message& message) { return inWords(message); });
}

Json fileOrNull(const std::string& file)
{
    return file.empty() ? Json() : pathJson(file);
}

Json patchFaultJson(const PatchFault& fault, const PatchCheck& check)
{
    const auto sideJson = [](const std::optional<CrashRecord>& crash) {
        return crash ? Json{{"kind", crash->kind}, {"top_frame", crash->topFrame}} : Json();
    };
    const HarnessAttempt& attempt = check.attempts.at(fault.attempt);
    return {{"fate", wordFor(fault.fate)},
            {"kind", fault.crash().kind},
            {"top_frame", fault.crash().topFrame},
            {"why", inWords(fault.why)},
            {"input", pathJson(fault.input)},
            {"minimized", fault.isMinimised ? pathJson(fault.input) : Json()},
            {"harness", fileOrNull(attempt.harness)},
            {"plan", fileOrNull(attempt.plan)},
            {"before", sideJson(fault.before)},
            {"after", sideJson(fault.after)},
            {"report", fault.crash().report}};
}

Json regionFunctionJson(const RegionFunction& function, const PatchCheck& check)
{
    const auto linesJson = [](const std::optional<LinesRun>& lines) {
        return lines ? Json{{"run", lines->run}, {"total", lines->total}} : Json();
    };
    return {{"function", function.name},
            {"file", pathJson(Path(check.root) / function.location.file)},
            {"line", function.location.line},
            {"role", wordFor(function.role)},
            {"depth", function.depth},
            {"entry_point", function.isEntryPoint},
            {"lines_before", linesJson(function.before)},
            {"lines_after", linesJson(function.after)}};
}

Json harnessAttemptJson(const HarnessAttempt& attempt)
{
    const auto executionsJson = [](const std::optional<FuzzingEffort>& effort) {
        return effort ? Json(effort->executions) : Json();
    };
    return {{"name", attempt.name},
            {"producer", attempt.producer},
            {"outcome", wordFor(attempt.outcome)},
            {"reasons", messagesJson(attempt.reasons)},
            {"harness", fileOrNull(attempt.harness)},
            {"plan", fileOrNull(attempt.plan)},
            {"certificate", fileOrNull(attempt.certificate)},
            {"executions_before", executionsJson(attempt.before)},
            {"executions_after", executionsJson(attempt.after)}};
}

Json patchCheckJson(const PatchCheck& check)
{
    const auto faultJson = [&](const PatchFault& fault) { return patchFaultJson(fault, check); };
    const auto nodeJson = [&](const RegionFunction& node) {
        return regionFunctionJson(node, check);
    };
    return {{"verdict", wordFor(check.verdict)},
            {"reason", inWords(check.why)},
            {"witnesses", arrayOf(check.witnesses(), faultJson)},
            {"faults", arrayOf(check.faults, faultJson)},
            {"region", arrayOf(check.region, nodeJson)},
            {"attempts", arrayOf(check.attempts, harnessAttemptJson)},
            {"not_exercised", messagesJson(check.notExercised)},
            {"remarks", messagesJson(check.remarks)},
            {"seconds", check.seconds},
            {"id", check.id},
            {"report", pathJson(check.report)}};
}

} // namespace

Answer runPatchCheck(const Invocation& invocation, const Backends& backends, const Job& job)
{
    ModelArguments model;
    PatchRequest request = patchArguments(invocation, model);
    const PatchCheck check = model.withConsent([&](const std::optional<ModelSettings>& settings) {
        request.model = settings;
        return checkPatch(request, backends, job);
    });
    Page page = patchReport(check, invocation.isVerbose());
    page.paragraph(text::cliReportAt(check.report));
    const bool foundFault =
        check.verdict == PatchVerdict::Incomplete ||
        (check.verdict == PatchVerdict::NotShown &&
         std::ranges::count(check.faults, FaultFate::Introduced, &PatchFault::fate) > 0);
    return {yesIf(!foundFault), patchCheckJson(check), std::move(page)};
}

} // namespace assay::cli
