#include "engine/platforms/differential.h"

#include "engine/batch/batch.h"
#include "engine/certify/recipe.h"
#include "engine/devices/devices.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/platforms/matrix.h"
#include "engine/platforms/platform_build.h"
#include "engine/platforms/platform_runs.h"
#include "engine/platforms/wrapping_inputs.h"
#include "engine/project/import_plan.h"
#include "engine/seeds/seeds.h"
#include "engine/seeds/walk.h"
#include "engine/triage/finding_summary.h"
#include "engine/triage/input_files.h"
#include "engine/triage/judge_findings.h"
#include "engine/triage/take_inputs.h"
#include "model/append.h"
#include "model/format/plan_file.h"
#include "model/message/texts/jvm_gates.def"
#include "model/message/texts/platforms.def"

namespace assay {
namespace {

std::vector<std::string> inputsNamedIn(const DifferentialRequest& request)
{
    std::vector<std::string> inputs;
    if (!request.inputs.empty()) {
        for (const Path& file : findInputFiles(request.inputs).files)
            inputs.push_back(readBytes(file));
    }
    return inputs;
}

// A batch leaves it beside the plan that it ships, and that folder may have been copied.
std::vector<std::string> certifiedCorpusOf(const StoredPlan& stored, const Path& planFile,
                                           Project& project)
{
    const std::optional<StoredCertificate> issued = project.certificate(stored.id);
    if (issued && issued->certificate.recipe) {
        if (auto kept = keptCorpus(issued->certificate.recipe->corpus, project.folder()))
            return std::move(*kept);
    }
    const Path beside = planFile.parent_path();
    const Path shipped =
        !planFile.empty() && isThere(beside / "certificate.json")
            ? beside
            : shippedFolder(project.folder(), stored.plan.target.name, stored.plan.name);
    std::vector<std::string> inputs;
    for (const Path& file : walk(shipped / "corpus", Links::Skip, [](const Path&) { return true; }))
        inputs.push_back(readBytes(file));
    return inputs;
}

std::vector<std::string> corpusFor(const StoredPlan& stored, const Path& planFile,
                                   std::vector<std::string> inputs, Project& project)
{
    append(inputs, findValidInputs(stored.plan.target, {}));
    append(inputs, certifiedCorpusOf(stored, planFile, project));
    std::set<std::string> seen;
    std::erase_if(inputs, [&](const std::string& input) { return !seen.insert(input).second; });
    if (inputs.empty())
        throw Error(ErrorKind::BadInput, text::differentialNoInputs(stored.plan.name));
    return inputs;
}

std::vector<PlatformChoice> othersFor(const DifferentialRequest& request, const Backends& backends,
                                      const Job& job)
{
    const PlatformChoice first = choiceOf(*backends.device);
    std::vector<PlatformChoice> others = platformsBeside(first, request.plan, request.platforms);
    if (!others.empty())
        return others;
    for (const MatrixRow& row : platformMatrix(backends, job)) {
        if (row.readiness == Readiness::Ready && row.platform.id != first.id &&
            row.platform.family != PlatformFamily::Jvm)
            others.push_back({row.platform.id});
    }
    return others;
}

// Each platform's faults are replayed, minimised and judged on that platform.
std::vector<Finding> findingsOf(const std::vector<InputDifference>& differences, const Plan& plan,
                                Project& project, int workers, const Backends& backends,
                                const Job& job)
{
    std::map<std::string, std::vector<Path>> faultsByPlatform;
    for (const InputDifference& difference : differences) {
        for (const PlatformOutcome& outcome : difference.outcomes) {
            if (outcome.differs && !outcome.fault.empty() && difference.isOfTheLibrary())
                faultsByPlatform[outcome.platform].push_back(difference.input);
        }
    }
    const auto store = backends.openFindings(project.folder(), OpenMode::CreateIfMissing);
    std::set<FindingId> met;
    for (const auto& [spelling, inputs] : faultsByPlatform) {
        const PlatformChoice choice = PlatformChoice::parse(spelling);
        Backends there = backends;
        if (!choice.device.empty())
            there.device = openDevice(choice.device, backends);
        TriageRun run(*store, there, job, project.cacheFolder(), workers, {});
        takeInputs(run, inputs,
                   {.kind = SubjectKind::Plan,
                    .name = plan.name,
                    .text = planToJson(plan),
                    .target = plan.target,
                    .knobs = plan.knobs,
                    .platform = choice.id},
                   {});
        judgeFindings(run);
        met.insert(run.met.begin(), run.met.end());
    }
    std::vector<Finding> findings;
    for (const FindingId id : met)
        findings.push_back(requireFinding(*store, id));
    return findings;
}

} // namespace

bool DifferentialResult::compared() const
{
    return std::ssize(runs) - std::ranges::count(runs, Outcome::NotRun, &PlatformRun::outcome) > 1;
}

bool DifferentialResult::foundDefect() const
{
    return std::ranges::any_of(differences, &InputDifference::isOfTheLibrary);
}

DifferentialResult differential(const DifferentialRequest& request, const Backends& wired,
                                const Job& job)
{
    std::ranges::for_each(request.platforms, requirePlatform);
    const Plan& plan = request.plan;
    if (isJvm(plan.target))
        throw Error(ErrorKind::BadInput, text::differentialNotForJava(plan.name));
    if (plan.target.sources.empty())
        throw Error(ErrorKind::BadInput, text::platformNeedsSources());
    if (!admit(plan, false, wired).emitted)
        throw Error(ErrorKind::BadInput, text::differentialBlocked(plan.name));
    std::vector<std::string> named = inputsNamedIn(request);

    Backends backends = wired;
    if (!request.options.device.empty())
        backends.device = openDevice(request.options.device, wired);
    const auto project = backends.openProject(request.options.project, OpenMode::CreateIfMissing);
    const StoredPlan stored = request.planId && project->plan(*request.planId)
                                  ? StoredPlan{.id = *request.planId, .plan = plan}
                                  : importPlan(*project, plan);
    job.report(progress::PlansStored{{stored.id}});
    std::vector<std::string> corpus =
        corpusFor(stored, request.planFile, std::move(named), *project);
    append(corpus, wrappingVariantsOf(corpus, static_cast<std::size_t>(request.variants)));
    const int workers = workerCount(request.options.jobs);

    PlatformRuns made =
        runOnPlatforms({plan, emitterFor(plan, backends).emitTraced(plan).emitted.harness, corpus,
                        othersFor(request, backends, job), workers},
                       backends, *project, job);
    if (const PlatformRun& first = made.runs.front(); first.outcome == Outcome::NotRun)
        throw Error(ErrorKind::CannotRun, *first.reason);
    DifferentialResult result{std::ssize(corpus), std::move(made.runs),
                              std::move(made.differences)};
    if (request.makesFindings)
        result.findings =
            findingsOf(result.differences, stored.plan, *project, workers, wired, job);
    return result;
}

} // namespace assay
