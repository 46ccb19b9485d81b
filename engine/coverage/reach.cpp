#include "engine/coverage/reach.h"

#include "engine/build/evidence.h"
#include "engine/coverage/exports.h"
#include "engine/coverage/measure.h"
#include "engine/coverage/report_file.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/lift/lift.h"
#include "engine/project/file_name.h"
#include "engine/target/import.h"
#include "engine/target/resolve.h"
#include "model/message/texts/coverage.def"

namespace assay {
namespace {

// What a project has for one target.
struct Holdings {
    std::shared_ptr<Project> project; // null if there is none, or it lacks the target
    Target target;                    // that results are keyed by
    std::vector<ReplayedHarness> suite;
    ChosenPlans chosen;
    std::map<std::string, Message> heldBack;
};

Holdings consult(const ReachRequest& request, Library& library, const Backends& backends)
{
    const Path& folder = request.options.project;
    std::error_code missing;
    if (!std::filesystem::exists(folder / projectFileName, missing))
        return {};
    const auto project = backends.openProject(folder, OpenMode::Existing);
    for (const StoredTarget& stored : project->targets()) {
        if (stored.target.name != library.target.name)
            continue;
        // The project's own request may come to other files by now, and is not stale for that.
        const bool isOwnRequest = stored.request == withAbsolutePaths(request.target);
        Holdings held{project, isOwnRequest ? stored.target : library.target,
                      readSuite(project->folder(), stored.target.name)};
        held.chosen = choosePlans(held.suite, *project, stored.id);
        held.heldBack = recallLessons(library, *project, stored.id);
        return held;
    }
    return {};
}

std::vector<FileDigest> filesRead(const Library& library)
{
    std::set<std::string> paths(library.target.sources.begin(), library.target.sources.end());
    for (const ApiFunction& function : library.api.functions)
        paths.insert(function.declaredAt.file);
    std::vector<FileDigest> files;
    for (const std::string& path : paths) {
        if (auto digest = digestOfFile(path))
            files.push_back({path, std::move(*digest)});
    }
    return files;
}

// The answer is still good if the project is read-only.
void keep(const ReachResult& result, const Path& project, const Job& job)
{
    try {
        saveReach(result.reach, reachFile(project, result.target));
        if (result.coverage)
            saveCoverage(*result.coverage, coverageFile(project, result.target));
    } catch (const Error& failure) {
        if (result.coverage)
            throw;
        job.report(progress::Note{failure.message()});
    }
}

} // namespace

ReachResult findReach(const ReachRequest& request, const Backends& backends, const Job& job)
{
    const RunOptions& options = request.options;
    Library library = readLibrary(importProject(request.target, options.project, backends, job),
                                  options.jobs, backends, job);
    learnFromUsage(library, options.jobs, backends, job);
    job.throwIfCancelled();
    const Holdings held = consult(request, library, backends);
    ReachResult result{library.target.name};
    if (request.measure && held.suite.empty())
        throw Error(ErrorKind::BadInput,
                    text::coverageNeedsSuite(absolutePath(options.project), result.target));

    job.stage(text::reachTracing());
    result.reach = {.provenance = {provenanceKey(held.target, held.chosen), filesRead(library)},
                    .basis = held.chosen.basis,
                    .plans = static_cast<int>(held.chosen.plans.size()),
                    .exports = judgeExports(library, held.chosen, held.heldBack, job)};
    if (request.measure) {
        const std::string key = provenanceKey(held.target, held.suite);
        result.coverage = measureCoverage(library, held.suite, held.project->cacheFolder(),
                                          options.jobs, backendsFor(backends, library.target), job);
        result.coverage->provenance.key = key;
    }
    if (held.project)
        keep(result, held.project->folder(), job);
    return result;
}

SavedReach savedReach(Project& project, const StoredTarget& target)
{
    const std::string& name = target.target.name;
    const std::vector<ReplayedHarness> suite = readSuite(project.folder(), name);
    SavedReach saved{!suite.empty(), loadReach(reachFile(project.folder(), name)),
                     loadCoverage(coverageFile(project.folder(), name))};
    if (saved.reach) {
        const ChosenPlans chosen = choosePlans(suite, project, target.id);
        saved.reachStale =
            whyOutdated(saved.reach->provenance, provenanceKey(target.target, chosen));
    }
    if (saved.coverage)
        saved.coverageStale =
            whyOutdated(saved.coverage->provenance, provenanceKey(target.target, suite));
    return saved;
}

} // namespace assay
