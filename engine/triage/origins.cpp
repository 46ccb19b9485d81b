#include "engine/triage/origins.h"

#include "engine/advice/binary_reader.h"
#include "engine/build/toolchain.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "engine/target/import.h"
#include "engine/target/resolve.h"
#include "engine/target/source_folder.h"
#include "engine/triage/jvm/java_harness.h"
#include "model/append.h"
#include "model/format/plan_file.h"
#include "model/message/texts/build.def"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/triage.def"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr int usualTimeoutSeconds = 10;
constexpr std::size_t maxHarnessBytes = 16 * mebibyte;
constexpr std::size_t maxProgramBytes = 2048 * mebibyte;

bool mayBeRun(const Path& file)
{
    std::error_code ignored;
    return (fs::status(file, ignored).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

Knobs knobsFor(Knobs knobs, const TriageRequest& request)
{
    knobs.timeoutSeconds = request.timeoutSeconds.value_or(knobs.timeoutSeconds);
    if (!request.sanitizers.empty())
        knobs.sanitizers = request.sanitizers;
    return knobs;
}

void leaveOutWhatDoesNotCompile(ResolvedTarget& resolved, const Knobs& knobs, const Path& cache,
                                int workers, const Toolchain& toolchain, const Job& job)
{
    Flavour flavour = Flavour::of(knobs);
    flavour.countsEdges = false;
    while (!resolved.discovered.empty()) {
        try {
            toolchain.buildLibrary(resolved.target, flavour, cache, workers, job);
            return;
        } catch (const Error& error) {
            const auto source = std::ranges::find_if(resolved.discovered, [&](const auto& each) {
                return error.message() == text::sourceDoesNotCompile(each);
            });
            if (source == resolved.discovered.end() || resolved.target.sources.size() == 1)
                throw;
            job.report(progress::Note{text::triageSourceLeftOut(*source)});
            std::erase(resolved.target.sources, *source);
            resolved.discovered.erase(source);
        }
    }
}

Target namedTarget(const TriageRequest& request, const Knobs& knobs, Project& project,
                   const Backends& backends, const Job& job)
{
    if (isJvm(request.target))
        return resolveJvmTarget(request.target);
    TargetRequest named = importProject(request.target, project.folder(), backends, job);
    if (named.name.empty() && named.headers.empty())
        named.name =
            (named.sources.empty() ? request.subject : absolutePath(named.sources[0])).stem();
    ResolvedTarget resolved = resolveNamedTarget(named);
    const std::string harness = absolutePath(request.subject);
    std::erase(resolved.target.sources, harness);
    resolved.discovered.erase(harness);
    leaveOutWhatDoesNotCompile(resolved, knobs, project.cacheFolder(),
                               workerCount(request.options.jobs), *backends.toolchain, job);
    return std::move(resolved.target);
}

// The sources that are named stand in for the plan's, and the flags add to its own.
Target overlaid(Target own, const Target& named)
{
    if (!named.sources.empty()) {
        own.sources = named.sources;
        own.sourceFlags = named.sourceFlags;
    }
    own.includeDirs.insert(own.includeDirs.begin(), named.includeDirs.begin(),
                           named.includeDirs.end());
    append(own.cflags, named.cflags);
    append(own.linkLibs, named.linkLibs);
    return own;
}

// A copy of the harness is compiled, and must still find the headers beside it and the sources.
Target servingHarness(Target target, const Path& harness)
{
    if (harness.extension() != ".c")
        target.language = Language::Cxx;
    append(target.cflags, {"-iquote", harness.parent_path()});
    std::set<std::string> folders;
    for (const Path source : target.sources)
        folders.insert(source.parent_path());
    for (const std::string& folder : folders)
        append(target.cflags, {"-idirafter", folder});
    return target;
}

FindingOrigin originOfPlan(const Plan& plan, const TriageRequest& request)
{
    const ProgramTarget program = plan.target.program.value_or(ProgramTarget());
    return {.kind = plan.target.program ? SubjectKind::Program : SubjectKind::Plan,
            .name = plan.name,
            .file = program.path,
            .text = planToJson(plan),
            .arguments = program.arguments,
            .target = plan.target,
            .knobs = knobsFor(plan.knobs, request)};
}

bool namesTargetOf(const TriageRequest& request)
{
    return request.target != TargetRequest{.name = request.target.name};
}

FindingOrigin originOfJavaHarness(const TriageRequest& request, Project& project,
                                  const Backends& backends, const Job& job)
{
    FindingOrigin origin{.kind = SubjectKind::Harness,
                         .knobs = knobsFor({.timeoutSeconds = usualTimeoutSeconds}, request),
                         .campaignSeconds = request.campaignSeconds};
    const std::vector<StoredTarget> own = project.targets();
    if (namesTargetOf(request))
        origin.target = resolveJvmTarget(request.target);
    else if (own.size() == 1 && isJvm(own.front().target))
        origin.target = own.front().target;
    else
        throw Error(ErrorKind::BadInput, text::javaHarnessNoLibrary(request.subject));
    addJavaHarness(origin, request.subject, backends, job);
    return origin;
}

// MemorySanitizer takes whatever uninstrumented code wrote for uninitialised.
bool isWhollyInstrumented(const Target& target)
{
    const auto isC = [](const std::string& source) { return source.ends_with(".c"); };
    const auto isOfCLibrary = [](const std::string& word) {
        return isAnyOf(word, words("-lm", "-lpthread", "-ldl"));
    };
    return target.language == Language::C && std::ranges::all_of(target.sources, isC) &&
           std::ranges::all_of(target.linkLibs, isOfCLibrary);
}

CampaignCrashes crashesOf(const Plan& plan, const StoredCertificate& stored, const Path& project,
                          const TriageRequest& request)
{
    CampaignCrashes crashes{.origin = originOfPlan(plan, request), .certificate = stored.file};
    if (const auto& recipe = stored.certificate.recipe; recipe && recipe->authoredHarness) {
        crashes.origin.kind = SubjectKind::Harness;
        crashes.origin.file = recipe->authoredHarness->path;
        crashes.origin.name = Path(crashes.origin.file).filename();
        crashes.origin.text = readText(crashes.origin.file);
    }
    if (const auto& campaign = stored.certificate.campaign)
        crashes.origin.campaignSeconds = campaign->seconds;
    for (const Fault& fault : stored.certificate.faults) {
        if (fault.input.empty())
            crashes.log += fault.report;
        else
            crashes.inputs.push_back(project / fault.input);
    }
    return crashes;
}

} // namespace

SubjectKind kindOfSubject(const Path& file)
{
    std::error_code ignored;
    if (!fs::exists(file, ignored))
        throw Error(ErrorKind::BadInput, text::subjectMissing(file));
    if (!fs::is_regular_file(file, ignored))
        throw Error(ErrorKind::BadInput, text::subjectUnknown(file));
    if (file.extension() == ".json")
        return SubjectKind::Plan;
    if (isSourceFile(file))
        return SubjectKind::Harness;

    const std::string bytes = readBytes(file, maxProgramBytes);
    if (!isElfFile(file) && !bytes.starts_with("#!"))
        throw Error(ErrorKind::BadInput, text::subjectUnknown(file));
    if (!mayBeRun(file))
        throw Error(ErrorKind::BadInput, text::subjectNotExecutable(file));
    return contains(bytes, "ERROR: libFuzzer: ") ? SubjectKind::LibFuzzer : SubjectKind::Program;
}

FindingOrigin originOf(const TriageRequest& request, Project& project, const Backends& backends,
                       const Job& job)
{
    if (namesJavaHarness(request))
        return originOfJavaHarness(request, project, backends, job);
    const Path file = absolutePath(request.subject);
    const bool namesTarget = namesTargetOf(request);
    FindingOrigin origin{.kind = kindOfSubject(file),
                         .name = file.filename(),
                         .target = {.name = request.target.name},
                         .knobs = knobsFor({.timeoutSeconds = usualTimeoutSeconds}, request)};
    if (origin.kind == SubjectKind::Plan) {
        origin = originOfPlan(readPlanFile(file), request);
        if (namesTarget && !origin.target.program)
            origin.target =
                overlaid(origin.target, namedTarget(request, origin.knobs, project, backends, job));
    } else if (origin.kind == SubjectKind::Harness) {
        origin.text = readText(file, maxHarnessBytes);
        const std::vector<StoredTarget> own = project.targets();
        origin.target =
            servingHarness(!namesTarget && own.size() == 1
                               ? own.front().target
                               : namedTarget(request, origin.knobs, project, backends, job),
                           file);
    } else {
        origin.arguments = request.arguments;
        if (origin.kind == SubjectKind::Program && origin.arguments.empty())
            origin.arguments = {"@@"};
    }
    if (!origin.target.program)
        origin.file = file;
    origin.campaignSeconds = request.campaignSeconds;
    return origin;
}

std::vector<FindingOrigin> alternativesTo(const FindingOrigin& origin, const TriageRequest& request)
{
    std::vector<FindingOrigin> alternatives;
    if (origin.kind == SubjectKind::Program && !origin.target.program && request.arguments.empty())
        alternatives.emplace_back(origin).arguments.clear();
    if ((origin.kind != SubjectKind::Plan && origin.kind != SubjectKind::Harness) ||
        isJvm(origin.target))
        return alternatives;

    FindingOrigin unoptimised = origin;
    unoptimised.knobs.optimisation = "-O0";
    if (unoptimised != origin)
        alternatives.push_back(unoptimised);
    if (request.sanitizers.empty() && !usesSanitizer(origin.knobs, "memory") &&
        isWhollyInstrumented(origin.target))
        alternatives.emplace_back(unoptimised).knobs.sanitizers = {"memory"};
    return alternatives;
}

std::vector<CampaignCrashes> crashesOfCampaigns(Project& project, const TriageRequest& request)
{
    std::vector<CampaignCrashes> all;
    for (const StoredTarget& target : project.targets()) {
        for (const Standing& row : project.standings(target.id)) {
            const auto plan = row.verdict && !row.stale ? project.plan(row.id) : std::nullopt;
            const auto stored = plan ? project.certificate(row.id) : std::nullopt;
            if (plan && stored && !stored->certificate.faults.empty())
                all.push_back(crashesOf(plan->plan, *stored, project.folder(), request));
        }
    }
    return all;
}

} // namespace assay
