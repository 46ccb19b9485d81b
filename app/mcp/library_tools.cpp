// The tools that read files under the root. They write nothing there, and run none of its code.
#include "app/cli/output/json.h"
#include "app/cli/output/tool_json.h"
#include "app/mcp/confinement.h"
#include "app/mcp/tool.h"
#include "engine/audit/audit.h"
#include "engine/propose/propose.h"
#include "engine/run/device.h"
#include "engine/seeds/lexicon.h"
#include "engine/seeds/seeds.h"
#include "engine/seeds/starting_inputs.h"
#include "engine/seeds/walk.h"
#include "engine/static_gates/static_gates.h"
#include "engine/target/resolve.h"
#include "engine/target/source_folder.h"
#include "model/format/plan_file.h"
#include "model/message/texts/tool_server.def"

#include <ranges>

namespace assay::mcp {
namespace {

constexpr std::size_t usualPlanLimit = 16;
constexpr std::size_t usualMaxLength = 4096;
constexpr std::size_t usualSeedBytes = 65536;
constexpr std::size_t usualTokenLimit = 512;
constexpr std::size_t tokensShown = 40;

template <class Item = std::string>
std::vector<Item> pathsIn(const Json& arguments, std::string_view name, const Root& root)
{
    std::vector<Item> paths;
    for (const std::string& given : textsIn(arguments, name))
        paths.push_back(root.inside(given));
    return paths;
}

TargetRequest targetIn(const Json& arguments, const Root& root)
{
    TargetRequest target{.name = arguments.value("name", ""),
                         .headers = pathsIn(arguments, "also_headers", root),
                         .sources = pathsIn(arguments, "sources", root),
                         .includeDirs = pathsIn(arguments, "include_dirs", root),
                         .seedDirs = pathsIn(arguments, "seed_dirs", root),
                         .classPath = pathsIn(arguments, "classpath", root),
                         .javaClasses = textsIn(arguments, "java_classes")};
    if (arguments.contains("header"))
        target.headers.insert(target.headers.begin(),
                              root.inside(arguments["header"].get<std::string>()));
    for (const std::string& flag : textsIn(arguments, "cflags"))
        target.cflags.push_back(confinedFlag(flag, root));
    return target;
}

// Throws Refusal if a folder of sources brings in a link that leaves the root.
Target resolvedWithin(const Root& root, TargetRequest request)
{
    request.name = "library";
    return confined(resolveNamedTarget(request).target, root);
}

Json proposePlans(const Json& arguments, ToolSetting& setting, const Job& job)
{
    const Root& root = setting.permissions.root;
    const ScratchFolder project;
    ProposeRequest request{targetIn(arguments, root), setting.permissions.options,
                           arguments.value("max_len", usualMaxLength)};
    request.options.project = project.path();
    if (request.target.headers.empty() && request.target.classPath.empty())
        throw Error(ErrorKind::BadInput, text::mcpNoLibraryNamed());
    resolvedWithin(root, request.target);

    const Proposal proposal = propose(request, setting.backends, job);
    const std::vector<Standing>& rows = proposal.ranking.rows;
    Json plans = Json::array();
    for (const Standing& row : rows | std::views::take(arguments.value("limit", usualPlanLimit))) {
        const Plan& plan = std::ranges::find(proposal.plans, row.id, &StoredPlan::id)->plan;
        setting.proposed.insert(planDigest(plan));
        plans.push_back({{"name", row.name},
                         {"shippable", row.blocks == 0},
                         {"blocking", blockingJson(validate(plan))},
                         {"entry", row.entry},
                         {"max_len", plan.knobs.maxLength},
                         {"plan", Json::parse(planToJson(plan))}});
    }
    return {{"proposed", rows.size()},
            {"shippable", std::ranges::count(rows, 0, &Standing::blocks)},
            {"plans", plans}};
}

Json surveyPrograms(const Json& arguments, ToolSetting& setting, const Job& job)
{
    const auto programs = pathsIn<Path>(arguments, "binaries", setting.permissions.root);
    return cli::librariesJson(adviseOnLibraries(programs, {}, setting.backends, job),
                              programs.size());
}

Json mineSeeds(const Json& arguments, ToolSetting& setting, const Job& /*job*/)
{
    std::vector<Path> files;
    for (const Path& folder : pathsIn<Path>(arguments, "dirs", setting.permissions.root))
        std::ranges::move(walk(folder, Links::Skip, [](const Path&) { return true; }),
                          std::back_inserter(files));
    const std::size_t seen = files.size();
    std::erase_if(files, [&](const Path& file) {
        std::error_code ignored;
        return isSourceFile(file) || isHeaderFile(file) ||
               file_size(file, ignored) > arguments.value("max_bytes", usualSeedBytes);
    });
    const std::vector<std::string> seeds = readSamples(std::move(files));
    std::size_t bytes = 0;
    for (const std::string& seed : seeds)
        bytes += seed.size();
    return {{"seeds", seeds.size()},
            {"bytes", bytes},
            {"summary", inWords(text::mcpSeedSummary(seeds.size(), seen))}};
}

Json mineDictionary(const Json& arguments, ToolSetting& setting, const Job& /*job*/)
{
    const Root& root = setting.permissions.root;
    std::vector<std::string> texts;
    for (const std::string& source : resolvedWithin(root, targetIn(arguments, root)).sources)
        texts.push_back(readText(source));
    std::vector<std::string> tokens = lexiconOf(texts, {}).ranked;
    tokens.resize(std::min(tokens.size(), arguments.value("limit", usualTokenLimit)));
    const std::size_t count = tokens.size();
    tokens.resize(std::min(count, tokensShown));
    return {{"tokens", count}, {"sample", cli::arrayOf(tokens, escapedEntry)}};
}

Json gradeJson(const HarnessAudit& audit)
{
    Json json{
        {"file", cli::pathJson(audit.file)},  {"liftable", audit.status == AuditStatus::Graded},
        {"high_fidelity", audit.isTrusted()}, {"why_low", Json::array()},
        {"blocking", Json::array()},          {"unverified", Json::array()}};
    if (!audit.reason.empty())
        json["why_low"].push_back(inWords(audit.reason));
    for (const LineNote& note : audit.notUnderstood)
        json["why_low"].push_back(fmt::format("{}: {}", note.location.line, inWords(note.what)));
    for (const auto& [gate, violation, location, subject] : audit.violations) {
        const char* trusted = violation.severity == Severity::Block ? "blocking" : "warnings";
        if (violation.severity != Severity::Info)
            json[audit.isTrusted() ? trusted : "unverified"].push_back(
                {{"code", violation.code},
                 {"line", location.line},
                 {"message", inWords(violation.message)},
                 {"fix", inWords(violation.fix.advice)}});
    }
    return json;
}

Json gradeHarnesses(const Json& arguments, ToolSetting& setting, const Job& job)
{
    const Root& root = setting.permissions.root;
    AuditRequest request{.target = targetIn(arguments, root),
                         .jobs = setting.permissions.options.jobs};
    for (const std::string& given : textsIn(arguments, "harnesses"))
        request.paths.push_back(root.whollyInside(given));
    resolvedWithin(root, request.target);
    const std::vector<HarnessAudit> audits = auditHarnesses(request, setting.backends, job);
    return {{"audited", audits.size()}, {"results", cli::arrayOf(audits, gradeJson)}};
}

Json examineMachine(const Json& /*arguments*/, ToolSetting& setting, const Job& job)
{
    const Diagnosis diagnosis = doctor(setting.backends, job);
    return {{"host", diagnosis.platform},
            {"tools", cli::arrayOf(diagnosis.tools, cli::toolJson)},
            {"can_gate", diagnosis.canCertify()},
            {"ring2", setting.permissions.ring == Ring::BuildsAndRuns &&
                          setting.backends.device->sandboxed()}};
}

} // namespace

std::vector<Tool> libraryTools()
{
    using enum ArgumentType;
    const ToolArgument header{"header", Text, "The library's public header"};
    const ToolArgument sources{"sources", Texts, "Its source files, or folders of them"};
    const ToolArgument includes{"include_dirs", Texts, "Folders to search for headers"};
    const ToolArgument classPath{"classpath", Texts,
                                 "For Java, in place of a header: the jar, then what it needs"};
    return {
        {"hf_propose",
         Ring::ReadsRoot,
         "Proposes plans for a library, judged by the static gates.",
         {header,
          {"also_headers", Texts, "Further headers"},
          sources,
          includes,
          {"cflags", Texts, "Compiler flags, from an allow-list"},
          {"seed_dirs", Texts, "Folders of valid inputs"},
          classPath,
          {"java_classes", Texts, "The classes or packages to harness"},
          {"name", Text, "The library's name"},
          {"max_len", Count, "The longest input: 4096 bytes by default"},
          {"limit", Count, "How many plans to return, the best first: 16 by default"}},
         proposePlans},
        {"hf_targets",
         Ring::ReadsRoot,
         "Ranks the libraries of programs as targets for fuzzing.",
         {{"binaries", Texts, "Programs, which are read and not run", true}},
         surveyPrograms},
        {"hf_seed_mine",
         Ring::ReadsRoot,
         "Counts the files that can serve as seeds.",
         {{"dirs", Texts, "Folders of samples", true},
          {"max_bytes", Count, "The largest seed: 65536 by default, and at most"}},
         mineSeeds},
        {"hf_dict",
         Ring::ReadsRoot,
         "Mines a fuzzing dictionary from C or C++ sources.",
         {{"sources", Texts, "Source files, or folders of them", true},
          {"limit", Count, "The most tokens: 512 by default"}},
         mineDictionary},
        {"hf_audit",
         Ring::ReadsRoot,
         "Lifts harnesses into plans, and grades them.",
         {{"harnesses", Texts, "Files, or folders of them", true},
          header,
          sources,
          includes,
          classPath},
         gradeHarnesses},
        {"hf_doctor",
         Ring::ReadsRoot,
         "What this machine can do, and what each missing tool costs.",
         {},
         examineMachine},
    };
}

} // namespace assay::mcp
