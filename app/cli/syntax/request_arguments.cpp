#include "app/cli/syntax/request_arguments.h"

#include "engine/audit/report/audit_report.h"
#include "engine/batch/usual_budget.h"
#include "engine/jvm/jvm_target.h"
#include "engine/model_producer/model_proposal.h"
#include "engine/platforms/platform_build.h"
#include "engine/run/lines.h"
#include "model/format/plan_file.h"
#include "model/message/texts/auditing.def"
#include "model/message/texts/cli.def"
#include "model/message/texts/cli_help.def"
#include "model/message/texts/cluster.def"
#include "model/message/texts/import.def"
#include "model/message/texts/java_api.def"
#include "model/message/texts/java_producers.def"
#include "model/message/texts/language_model.def"
#include "model/message/texts/mobile.def"

#include <cmath>
#include <utility>

namespace assay::cli {
namespace {

constexpr double longestSeconds = 365.0 * 24 * 60 * 60;

Take intoLanguage(std::optional<Language>& language)
{
    return [&language](const std::string& given) {
        language = given == "jvm" ? Language::Jvm : fromWord<Language>(given);
        if (!language && given != "auto")
            throw Error(ErrorKind::BadInput, text::cliBadLanguage(given));
    };
}

Flag platformFlag(Words& platforms)
{
    const Take add = [&platforms](const std::string& given) {
        requirePlatform(given);
        platforms.push_back(given);
    };
    return {"--platform", "ID[@DEVICE]", text::helpPlatform(), add, Repeats::Yes};
}

// As the sanitizers' own names, or as people say them.
Take intoProfiles(std::vector<Detector>& profiles)
{
    return [&profiles](const std::string& given) {
        const std::map<std::string, Detector> shortNames{{"asan", Detector::Address},
                                                         {"ubsan", Detector::Undefined},
                                                         {"lsan", Detector::Leak},
                                                         {"msan", Detector::Memory}};
        const std::optional<Detector> profile =
            shortNames.contains(given) ? shortNames.at(given) : fromWord<Detector>(given);
        if (!profile || std::ranges::count(nativeDetectors(), *profile) == 0)
            throw Error(ErrorKind::BadInput, text::cliBadProfile(given));
        if (std::ranges::count(profiles, *profile) == 0)
            profiles.push_back(*profile);
    };
}

template <class Request>
std::vector<Flag> certifyingFlags(Request& request)
{
    return {
        {"--no-positive-control", "", text::helpNoPositiveControl(),
         [&request](const std::string& /*given*/) { request.positiveControl = false; }},
        {"--profile", "NAME", text::helpProfile(), intoProfiles(request.profiles), Repeats::Yes},
        {"--sign", "KEYFILE", text::helpSign(), into(request.signingKey)}};
}

Flag campaignFlag(Message help, double& seconds)
{
    return numberFlag("--campaign-seconds", "S", std::move(help), seconds, 0.0, longestSeconds);
}

Syntax proposeSyntax(ProposeRequest& request)
{
    Syntax syntax{{{"HEADER", text::helpHeader(), into(request.target.headers), Repeats::Yes}},
                  targetFlags(request.target)};
    syntax.add({
        numberFlag("--max-len", "BYTES", text::helpMaxLen(request.maxLength), request.maxLength),
        platformFlag(request.platforms),
    });
    return syntax;
}

// Harness Forge's `-o` names the certificate's file, and its `--work` the folder to build in.
void settleOutputs(CertifyArguments& arguments, const Path& work)
{
    Path& project = arguments.request.options.project;
    if (project.extension() == ".json")
        arguments.certificateFile = absolutePath(std::exchange(project, RunOptions().project));
    if (!work.empty() && project == RunOptions().project)
        project = work;
}

void takePlans(CertifyArguments& arguments, const Words& plans, const Invocation& invocation)
{
    const auto read = [&](CertifyRequest& request, const Path& file) {
        if (isAnyOf(file.extension().string(), words(".c", ".cc", ".cpp", ".cxx")))
            throw Error(ErrorKind::BadInput, text::authoredIsNoPlan(file));
        request.planFile = file;
        request.plan = readPlanOperand(invocation, file);
    };
    const auto refuseIf = [&](bool isGiven, std::string_view flag) {
        if (isGiven && plans.size() > 1)
            throw Error(ErrorKind::BadInput, text::certifyOnePlanOnly(flag, plans.size()));
    };
    refuseIf(arguments.certificateFile.has_value(), "-o FILE.json");
    refuseIf(!arguments.gapsToClose.empty(), "--close-gap");
    refuseIf(!arguments.request.authoredHarness.empty(), "--as-written");
    read(arguments.request, plans.empty() ? "" : plans.front());
    for (std::size_t index = 1; index < plans.size(); ++index)
        read(arguments.further.emplace_back(arguments.request), plans[index]);
}

} // namespace

std::vector<Flag> targetFlags(TargetRequest& target)
{
    return {
        {"--source", "FILE|DIR", text::helpSource(), into(target.sources), Repeats::Yes},
        {"-I,--include", "DIR", text::helpInclude(), into(target.includeDirs), Repeats::Yes},
        {"-D,--define", "NAME[=VALUE]", text::helpDefine(), into(target.defines), Repeats::Yes},
        {"--cflag", "FLAG", text::helpCflag(), into(target.cflags), Repeats::Yes},
        {"--link", "LIB", text::helpLink(), into(target.linkLibs), Repeats::Yes},
        {"--seeds,--seed-dir", "DIR", text::helpSeeds(), into(target.seedDirs), Repeats::Yes},
        {"--also-header", "FILE", text::helpAlsoHeader(), into(target.headers), Repeats::Yes},
        {"--compile-commands", "FILE", text::helpCompileCommands(), into(target.compileCommands)},
        {"--project", "DIR", text::helpProjectFolder(), into(target.projectFolder)},
        {"--lang", "c|c++|java|auto", text::helpLang(), intoLanguage(target.language)},
        {"--name", "NAME", text::helpName(), into(target.name)},
        {"--classpath", "PATH", text::helpClassPath(), into(target.classPath), Repeats::Yes},
        {"--java-class", "NAME", text::helpJavaClass(), into(target.javaClasses), Repeats::Yes},
    };
}

void settleTarget(TargetRequest& target, const Invocation& invocation, std::string_view operand)
{
    if (isJvm(target))
        return;
    // A folder among other files may have strayed there, as from `--source src/*`.
    if (std::error_code ignored;
        target.headers.size() == 1 && std::filesystem::is_directory(target.headers[0], ignored)) {
        if (!target.projectFolder.empty())
            throw Error(ErrorKind::BadInput,
                        text::importTwoFolders(target.projectFolder, target.headers[0]));
        target.projectFolder = target.headers[0];
        target.headers.clear();
    }
    if (target.headers.empty() && target.projectFolder.empty())
        throw invocation.missing(operand);
}

ProposeArguments proposeArguments(const Invocation& invocation)
{
    ProposeArguments arguments;
    Syntax syntax = proposeSyntax(arguments.request);
    syntax.add({{"--dynamic", "", text::helpDynamic(), into(arguments.dynamic)},
                {"--no-positive-control", "", text::helpProposeNoPositiveControl(),
                 [](const std::string& /*given*/) {}}});
    arguments.modelPlans = ModelProposeRequest().wanted;
    arguments.modelAttempts = ModelProposeRequest().attempts;
    syntax.add(arguments.model.flags());
    syntax.add(
        {numberFlag("--model-plans", "N", text::helpModelPlans(arguments.modelPlans),
                    arguments.modelPlans, 1),
         numberFlag("--model-attempts", "N", text::helpModelAttempts(arguments.modelAttempts),
                    arguments.modelAttempts, 1)});
    arguments.request.options = invocation.parse(syntax);
    settleTarget(arguments.request.target, invocation, "HEADER");
    return arguments;
}

BatchArguments batchArguments(const Invocation& invocation)
{
    BatchArguments arguments;
    BatchRequest& request = arguments.request;
    double campaignSeconds = -1;
    double budget = -1;
    Syntax syntax = proposeSyntax(request.propose);
    syntax.add({
        numberFlag("--budget", "S",
                   text::helpBatchBudget(text::helpBudget(std::lround(request.budgetSeconds)),
                                         std::lround(usualJvmBudget)),
                   budget, 1.0, longestSeconds),
        campaignFlag(text::helpBatchCampaign(), campaignSeconds),
        numberFlag("--top", "N", text::helpTop(request.top), request.top, 1),
        numberFlag("--min-edges", "N", text::helpMinEdges(request.minEdges), request.minEdges),
        {"--example", "", text::helpExample(), into(arguments.example)},
    });
    syntax.add(certifyingFlags(request));
    syntax.add({{"--fresh", "", text::helpBatchFresh(), [](const std::string& /*given*/) {}}});
    request.propose.options = invocation.parseWithDevice(syntax);
    if (campaignSeconds >= 0)
        request.campaignSeconds = campaignSeconds;

    if (arguments.example && request.propose.target != TargetRequest())
        throw Error(ErrorKind::BadInput, text::cliExampleAndTarget());
    if (!arguments.example)
        settleTarget(request.propose.target, invocation, "HEADER");
    request.budgetSeconds = budget < 0 ? usualBudgetFor(request.propose.target) : budget;
    return arguments;
}

CertifyArguments certifyArguments(const Invocation& invocation)
{
    CertifyArguments arguments;
    CertifyRequest& request = arguments.request;
    bool noCampaign = false;
    Path work;
    Words plans;
    Syntax syntax{
        {{"PLAN", text::helpCertifyPlans(), into(plans), Repeats::Yes}},
        {campaignFlag(text::helpCampaign(std::lround(request.campaignSeconds)),
                      request.campaignSeconds),
         {"--no-campaign", "", text::helpNoCampaign(), into(noCampaign)},
         {"--valid-corpus,--seeds", "DIR", text::helpValidCorpus(), into(request.validInputs),
          Repeats::Yes},
         platformFlag(request.platforms),
         {"--force", "", text::helpForce(), into(request.force)},
         {"--work", "DIR", text::helpWork(), into(work)},
         {"--fresh", "", text::helpFresh(), into(request.fresh)},
         {"--as-written", "FILE", text::helpAsWritten(), into(request.authoredHarness)},
         {"--close-gap", "ID", text::helpCloseGap(), into(arguments.gapsToClose), Repeats::Yes},
         {"--run-on-device", "", text::helpCertifyOnDevice(), into(arguments.runsOnDevice)}}};
    syntax.add(certifyingFlags(request));
    request.options = invocation.parseWithDevice(syntax);
    if (noCampaign)
        request.campaignSeconds = 0;
    settleOutputs(arguments, work);
    takePlans(arguments, plans, invocation);
    return arguments;
}

AuditReportRequest auditArguments(const Invocation& invocation)
{
    AuditReportRequest request;
    AuditRequest& audit = request.audit;
    const Take failOn = [&](const std::string& given) {
        if (given != "block" && given != "warn")
            throw Error(ErrorKind::BadInput, text::auditBadFailOn(given));
        request.failOn = *fromWord<Severity>(given);
    };
    const Take addPath = [&](const std::string& path) { audit.paths.emplace_back(path); };
    Syntax syntax{
        {{"PATH", text::helpAuditPath(), addPath, Repeats::Yes}},
        {{"--header", "FILE", text::helpAuditHeader(), into(audit.target.headers), Repeats::Yes}}};
    syntax.add(targetFlags(audit.target));
    syntax.add({
        {"--no-installed-headers", "", text::helpNoInstalledHeaders(),
         [&](const std::string& /*given*/) { audit.usesInstalledHeaders = false; }},
        {"--sarif", "FILE", text::helpAuditSarif(),
         [&](const std::string& file) { request.outputs.push_back({AuditFormat::Sarif, file}); }},
        {"--output", "FILE", text::helpAuditOutput(),
         [&](const std::string& file) { request.outputs.push_back({auditFormatOf(file), file}); },
         Repeats::Yes},
        {"--baseline", "FILE", text::helpBaseline(), into(request.baseline)},
        {"--write-baseline", "FILE", text::helpWriteBaseline(), into(request.newBaseline)},
        {"--fail-on", "block|warn", text::helpFailOn(), failOn},
        {"--plans", "DIR", text::helpAuditPlans(), into(request.plansFolder)},
        {"--certify", "", text::helpAuditCertify(), into(request.certify)},
        campaignFlag(text::helpCampaign(std::lround(request.campaignSeconds)),
                     request.campaignSeconds),
    });
    syntax.add(certifyingFlags(request));
    request.options = invocation.parseWithDevice(syntax);
    if (audit.paths.empty())
        throw invocation.missing("PATH");
    return request;
}

Operand planOperand(Path& file)
{
    return {"PLAN", text::helpPlan(), into(file)};
}

Plan readPlanOperand(const Invocation& invocation, const Path& file)
{
    if (file.empty())
        throw invocation.missing("PLAN");
    return readPlanFile(file);
}

} // namespace assay::cli
