#include "engine/jobs/requests.h"

#include "engine/audit/bounds/bounds.h"
#include "engine/audit/report/audit_report.h"
#include "engine/batch/usual_budget.h"
#include "engine/campaign/campaigns.h"
#include "engine/mobile/app_run.h"
#include "engine/mobile/device_run.h"
#include "engine/patch/patch_request.h"
#include "engine/platforms/differential.h"
#include "engine/program/launch.h"
#include "engine/program/programs.h"
#include "engine/triage/triage.h"

#include <fmt/format.h>

namespace assay {
namespace {

using Words = std::vector<std::string>;

void add(Words& words, const std::string& flag, const std::string& value)
{
    if (value.starts_with('-'))
        words.push_back(flag + "=" + value);
    else
        words.insert(words.end(), {flag, value});
}

void addEach(Words& words, const std::string& flag, const Words& values)
{
    for (const std::string& value : values)
        add(words, flag, value);
}

template <class Value>
void addUnlessDefault(Words& words, const std::string& flag, const Value& value,
                      const Value& byDefault = {})
{
    if (value != byDefault)
        add(words, flag, fmt::format("{}", value));
}

// The files come straight after the verb, unless one of them would be taken for a flag.
Words command(const std::string& verb, const Words& files, const Words& flags)
{
    Words words{"assay", verb};
    const auto append = [&](const Words& more) {
        words.insert(words.end(), more.begin(), more.end());
    };
    if (std::ranges::any_of(files, [](const std::string& file) { return file.starts_with('-'); })) {
        append(flags);
        append({"--"});
        append(files);
    } else {
        append(files);
        append(flags);
    }
    return words;
}

void addTarget(Words& words, const TargetRequest& target)
{
    addEach(words, "--source", target.sources);
    addEach(words, "--include", target.includeDirs);
    addEach(words, "--define", target.defines);
    addEach(words, "--cflag", target.cflags);
    addEach(words, "--link", target.linkLibs);
    addEach(words, "--classpath", target.classPath);
    addEach(words, "--java-class", target.javaClasses);
    addEach(words, "--seeds", target.seedDirs);
    addUnlessDefault(words, "--compile-commands", target.compileCommands);
    addUnlessDefault(words, "--project", target.projectFolder);
    if (target.language)
        add(words, "--lang", std::string(wordFor(*target.language)));
    addUnlessDefault(words, "--name", target.name);
}

void addOptions(Words& words, const std::string& projectFlag, const RunOptions& options)
{
    const RunOptions defaults;
    addUnlessDefault(words, projectFlag, options.project.string(), defaults.project.string());
    addUnlessDefault(words, "--jobs", options.jobs, defaults.jobs);
    addUnlessDefault(words, "--seed", options.seed, defaults.seed);
}

template <class Request>
void addCertifying(Words& words, const Request& request)
{
    if (!request.positiveControl)
        words.emplace_back("--no-positive-control");
    for (const Detector profile : request.profiles)
        add(words, "--profile", std::string(wordFor(profile)));
    addUnlessDefault(words, "--sign", request.signingKey.string());
}

Words flagsOf(const ProposeRequest& request)
{
    Words words;
    addTarget(words, request.target);
    addUnlessDefault(words, "--max-len", request.maxLength, ProposeRequest().maxLength);
    addEach(words, "--platform", request.platforms);
    addOptions(words, "--out", request.options);
    return words;
}

} // namespace

Words commandFor(const ProposeRequest& request)
{
    if (request.target.program)
        return commandFor(
            ProgramRequest{request.target, request.options, ProgramRequest().budgetSeconds, true});
    return command("propose", request.target.headers, flagsOf(request));
}

// The plan's row is left out: the project finds it again by the plan's content.
Words commandFor(const CertifyRequest& request)
{
    Words words;
    addUnlessDefault(words, "--campaign-seconds", request.campaignSeconds,
                     CertifyRequest().campaignSeconds);
    addEach(words, "--valid-corpus", request.validInputs);
    addEach(words, "--platform", request.platforms);
    if (request.force)
        words.emplace_back("--force");
    if (request.fresh)
        words.emplace_back("--fresh");
    addUnlessDefault(words, "--as-written", request.authoredHarness.string());
    addCertifying(words, request);
    addUnlessDefault(words, "--device", request.options.device);
    // To certify, `--out X.json` names the certificate's file and not the project.
    const bool looksLikeFile = request.options.project.extension() == ".json";
    addOptions(words, looksLikeFile ? "--work" : "--out", request.options);
    return command("certify", {request.planFile.string()}, words);
}

Words commandFor(const DifferentialRequest& request)
{
    Words files(request.inputs.begin(), request.inputs.end());
    files.insert(files.begin(), request.planFile);
    Words words;
    addEach(words, "--platform", request.platforms);
    addUnlessDefault(words, "--variants", request.variants, DifferentialRequest().variants);
    if (request.makesFindings)
        words.emplace_back("--findings");
    addUnlessDefault(words, "--device", request.options.device);
    addOptions(words, "--out", request.options);
    return command("differential", files, words);
}

Words commandFor(const BatchRequest& request)
{
    const BatchRequest defaults;
    Words words = flagsOf(request.propose);
    addUnlessDefault(words, "--budget", request.budgetSeconds,
                     usualBudgetFor(request.propose.target));
    if (request.campaignSeconds)
        add(words, "--campaign-seconds", fmt::format("{}", *request.campaignSeconds));
    addUnlessDefault(words, "--top", request.top, defaults.top);
    addUnlessDefault(words, "--min-edges", request.minEdges, defaults.minEdges);
    addCertifying(words, request);
    addUnlessDefault(words, "--device", request.propose.options.device);
    return command("batch", request.propose.target.headers, words);
}

Words commandFor(const ProgramRequest& request)
{
    const ProgramTarget program = request.target.program.value_or(ProgramTarget());
    const bool isDesktop = program.kind == ProgramKind::Desktop;
    Words words;
    addEach(words, "--arg", program.arguments);
    if (isDesktop)
        addUnlessDefault(words, "--deliver", wordFor(program.delivery),
                         wordFor(Delivery::Argument));
    else if (program.delivery == Delivery::Argument && !namesInputFile(program))
        add(words, "--arg", "@@");
    addEach(words, "--module", program.modules);
    addUnlessDefault(words, "--proc", program.windowOwner);
    addUnlessDefault(words, "--settle", program.settleSeconds.value_or(0));
    addTarget(words, request.target);
    addUnlessDefault(words, "--budget", request.budgetSeconds, ProgramRequest().budgetSeconds);
    addUnlessDefault(words, "--runs", request.mostInputs);
    addUnlessDefault(words, "--timeout", request.timeoutSeconds.value_or(0));
    addUnlessDefault(words, "--dictionary", request.dictionary.string());
    addUnlessDefault(words, "--fuzzer", isDesktop ? "" : request.fuzzer);
    for (const auto& [flag, isOn] : {std::pair{"--smoke", request.smoke},
                                     {"--blind", request.blind},
                                     {"--no-guard-pages", !request.guardPages && !isDesktop}}) {
        if (isOn)
            words.emplace_back(flag);
    }
    addOptions(words, "--out", request.options);
    return command(isDesktop ? "gui" : "closed", {program.path}, words);
}

Words commandFor(const ReachRequest& request)
{
    Words words = flagsOf({request.target, request.options});
    if (request.measure)
        words.emplace_back("--measure");
    return command("reach", request.target.headers, words);
}

Words commandFor(const PatchRequest& request)
{
    const PatchRequest defaults;
    Words operands = request.target.headers;
    operands.insert(operands.begin(), request.patch);
    Words words;
    addTarget(words, request.target);
    add(words, "--root", request.root);
    if (request.isApplied)
        words.emplace_back("--applied");
    addUnlessDefault(words, "--reproducer", request.reproducer.string());
    addUnlessDefault(words, "--harness", request.harness.string());
    addUnlessDefault(words, "--budget", request.budgetSeconds, defaults.budgetSeconds);
    addUnlessDefault(words, "--region-size", request.region.functions, defaults.region.functions);
    addUnlessDefault(words, "--region-depth", request.region.depth, defaults.region.depth);
    addUnlessDefault(words, "--wanted", request.wanted, defaults.wanted);
    addUnlessDefault(words, "--attempts", request.attempts, defaults.attempts);
    if (request.model)
        std::ranges::move(modelFlagsOf(*request.model), std::back_inserter(words));
    addOptions(words, "--out", request.options);
    return command("patch-check", operands, words);
}

Words commandFor(const AuditReportRequest& request)
{
    const AuditReportRequest defaults;
    Words words;
    addEach(words, "--header", request.audit.target.headers);
    addTarget(words, request.audit.target);
    if (!request.audit.usesInstalledHeaders)
        words.emplace_back("--no-installed-headers");
    addUnlessDefault(words, "--baseline", request.baseline.string());
    addUnlessDefault(words, "--write-baseline", request.newBaseline.string());
    addUnlessDefault(words, "--fail-on", wordFor(request.failOn), wordFor(defaults.failOn));
    for (const auto& [format, file] : request.outputs)
        add(words, format == AuditFormat::Sarif ? "--sarif" : "--output", file);
    addUnlessDefault(words, "--plans", request.plansFolder.string());
    if (request.certify)
        words.emplace_back("--certify");
    addUnlessDefault(words, "--campaign-seconds", request.campaignSeconds,
                     defaults.campaignSeconds);
    addCertifying(words, request);
    addUnlessDefault(words, "--device", request.options.device);
    addOptions(words, "--out", request.options);
    return command("audit", {request.audit.paths.begin(), request.audit.paths.end()}, words);
}

Words commandFor(const BoundsRequest& request)
{
    Words words;
    if (request.crossReference)
        words.emplace_back("--cross-reference");
    addUnlessDefault(words, "--jobs", request.jobs);
    return command("bounds", {request.paths.begin(), request.paths.end()}, words);
}

Words commandFor(const AppRunRequest& request)
{
    Words operands{request.app};
    operands.insert(operands.end(), request.inputs.begin(), request.inputs.end());
    Words words;
    addUnlessDefault(words, "--type", request.mimeType);
    addUnlessDefault(words, "--settle", request.settleSeconds, AppRunRequest().settleSeconds);
    addUnlessDefault(words, "--budget", request.budgetSeconds);
    addUnlessDefault(words, "--device", request.options.device);
    addOptions(words, "--out", request.options);
    return command("android-app", operands, words);
}

Words commandFor(const DeviceRunRequest& request)
{
    Words words;
    addEach(words, "--input", {request.inputs.begin(), request.inputs.end()});
    addUnlessDefault(words, "--device", request.options.device);
    addOptions(words, "--out", request.options);
    return command("run-on-device", {request.planFile.string()}, words);
}

// A pasted log is left to standard input.
Words commandFor(const TriageRequest& request)
{
    Words files(request.inputs.begin(), request.inputs.end());
    if (!request.subject.empty())
        files.insert(files.begin(), request.subject);
    Words words;
    addEach(words, "--arg", request.arguments);
    addEach(words, "--report", {request.logs.begin(), request.logs.end()});
    if (!request.pastedLog.empty())
        add(words, "--report", "-");
    for (const FindingId id : request.findings)
        add(words, "--finding", labelOf(id));
    addTarget(words, request.target);
    addEach(words, "--sanitizer", request.sanitizers);
    addUnlessDefault(words, "--timeout", request.timeoutSeconds.value_or(0));
    addUnlessDefault(words, "--campaign-seconds", request.campaignSeconds.value_or(0));
    addEach(words, "--ignore-frame", request.ignoredFrames);
    addUnlessDefault(words, "--known", request.knownBugs.string());
    if (request.groupOnly)
        words.emplace_back("--group-only");
    addUnlessDefault(words, "--device", request.options.device);
    addOptions(words, "--out", request.options);
    return command("triage", files, words);
}

Words commandFor(const CampaignRequest& request)
{
    Words words;
    addTarget(words, request.target);
    addUnlessDefault(words, "--label", request.label);
    if (request.detach)
        words.emplace_back("--detach");
    addUnlessDefault(words, "--device", request.options.device);
    addOptions(words, "--out", request.options);
    const Path& file = request.file.file;
    return command("campaign", {file.empty() ? "campaign.yaml" : file.string()}, words);
}

Words commandFor(CampaignAction action, const CampaignPlace& place, double moreSeconds)
{
    Words operands{std::string(wordFor(action))};
    if (place.id != 0)
        operands.push_back(std::to_string(place.id));
    Words words;
    addUnlessDefault(words, "--seconds", moreSeconds);
    addOptions(words, "--out", {.project = place.project});
    return command("campaign", operands, words);
}

} // namespace assay
