#include "engine/patch/check_patch.h"

#include "engine/audit/audit.h"
#include "engine/batch/searching.h"
#include "engine/certify/builds.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/lift/lift.h"
#include "engine/patch/conclusion.h"
#include "engine/patch/gaps.h"
#include "engine/patch/inquiry.h"
#include "engine/patch/patch_report.h"
#include "engine/patch/producers.h"
#include "engine/patch/stored_checks.h"
#include "engine/patch/targets.h"
#include "engine/patch/touched.h"
#include "engine/target/import.h"
#include "model/append.h"
#include "model/finding/finding.h"
#include "model/message/texts/patch.def"

namespace assay::patch {
namespace {

constexpr std::size_t largestReproducer = 16 * mebibyte;

// Of the budget.
constexpr double shareForWork = 0.98; // the rest is for ending processes and writing the result
constexpr double shareOfUsage = 0.1;
constexpr double shareOfSlot = 0.02;
constexpr double shareOfEnding = 0.08; // minimising, and measuring the region
constexpr double shareOfEndingOnJvm = 0.2;

constexpr double endingForEachSecondBuilt = 0.3;
constexpr double slotsOnJvm = 2; // its fuzzer takes seconds to start
constexpr Seconds shortestEnding{3};
constexpr Seconds shortestSlot{0.4};
constexpr Seconds longestSlot{10};

std::optional<std::string> readReproducer(const PatchRequest& request)
{
    if (!request.harness.empty())
        readBytes(request.harness, largestHarness); // a mistyped name fails before any work
    if (request.reproducer.empty())
        return std::nullopt;
    return readBytes(request.reproducer, largestReproducer);
}

class PatchChecker {
public:
    PatchChecker(const PatchRequest& request, const Backends& backends, const Job& job)
        : m_request(request),
          m_backends(backends),
          m_job(job),
          m_budget(Seconds(request.budgetSeconds * shareForWork), job.stop),
          m_reproducer(readReproducer(request)),
          m_trees(request, backends, job),
          m_check{.target = request.target.name,
                  .patch = namesRevisions(request.patch) ? request.patch
                                                         : absolutePath(request.patch).string(),
                  .root = m_trees.root(),
                  .command = commandFor(request),
                  .createdAt = timeNow(),
                  .diff = m_trees.diff(),
                  .remarks = m_trees.remarks()}
    {
    }

    PatchCheck run()
    {
        try {
            examine();
        } catch (const Cancelled&) {
            m_job.throwIfCancelled();
            m_check.why = text::patchNoTimeToBuild();
        }
        m_check.report = folder() / "REPORT.txt";
        m_check.seconds = m_budget.spent().count();
        writeFile(m_check.report, patchReport(m_check, true).text());
        savePatchCheck(m_check, project().folder());
        return m_check;
    }

private:
    const RunOptions& options() const { return m_request.options; }
    Job withinBudget() const { return {m_budget.token(), m_job.sink}; }
    Seconds shareOfBudget(double share) const { return Seconds(m_request.budgetSeconds * share); }

    // Both are made late, so that a mistyped path leaves nothing behind.
    Project& project()
    {
        if (!m_project)
            m_project = m_backends.openProject(options().project, OpenMode::CreateIfMissing);
        return *m_project;
    }

    Path folder()
    {
        if (m_check.id == 0)
            m_check.id = reservePatchCheck(project().folder());
        return patchCheckFolder(project().folder(), m_check.id);
    }

    void examine()
    {
        const Job job = withinBudget();
        const TargetRequest target =
            importProject(unpatchedRequest(m_request, m_trees), options().project, m_backends, job);
        Library library = readLibrary(target, options().jobs, m_backends, job);
        m_check.target = library.target.name;
        m_backends = backendsFor(m_backends, library.target);
        Outline outline = outlineOf(library, m_trees[Side::Before]);
        const Diff changes = changesToCode(library.target, outline);
        if (changes.empty())
            return;
        const std::vector<int> touched = touchedBy(changes, outline, m_trees);
        const Region region(std::move(outline), changes, touched, m_request.region);
        m_check.region = region.graph();
        if (m_request.harness.empty() && region.entryPoints().empty()) {
            m_check.why = text::patchNoEntryPoint();
            return;
        }

        const Deadline usage(shareOfBudget(shareOfUsage), job.stop);
        learnFromUsage(library, options().jobs, m_backends, {usage.token(), job.sink});
        Steering steering(region);
        steering.offer(proposedPlans(library));
        std::optional<ModelProducer> model;
        if (m_request.model) {
            model.emplace(*m_request.model, library, steering.example(), m_backends,
                          options().seed);
            model->requireConsent(goalFor(region, {}));
        }
        inquire(library, region, std::move(steering), model ? &*model : nullptr);
    }

    // Where there are none, the check says why.
    Diff changesToCode(const Target& target, const Outline& outline)
    {
        Diff changes = m_trees.diff();
        m_check.why = changes.empty() ? text::patchChangesNothing() : text::patchOutsideLibrary();
        std::erase_if(changes, [&](const ChangedFile& file) {
            return !isBuiltFrom(target, file, m_trees) &&
                   std::ranges::count(outline, file.path(), &CodeFunction::file) == 0;
        });
        if (!changes.empty())
            m_check.why = text::patchOnlyComments();
        std::erase_if(changes,
                      [&](const ChangedFile& file) { return !changesCode(file, m_trees); });
        return changes;
    }

    Knobs knobsFor(const Target& target) const
    {
        Knobs knobs = knobsForSearch(target, {.budgetSeconds = m_request.budgetSeconds});
        if (m_reproducer)
            knobs.maxLength = std::max<std::uint64_t>(knobs.maxLength, 2 * m_reproducer->size());
        return knobs;
    }

    std::set<Path> replacedFiles(const Diff& changes) const
    {
        std::set<Path> files;
        for (const ChangedFile& file : changes)
            files.insert(m_trees[Side::Before] / file.before);
        return files;
    }

    Seconds slotFor(const Target& target) const
    {
        const Seconds slot = std::clamp(shareOfBudget(shareOfSlot), shortestSlot, longestSlot);
        return isJvm(target) ? slot * slotsOnJvm : slot;
    }

    const BuiltLibrary& buildPatched(Builds& builds, const Knobs& knobs) const
    {
        try {
            return builds.library(Flavour::of(knobs), withinBudget());
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
            throw Error(ErrorKind::BadInput, text::patchBreaksBuild(m_check.patch),
                        {{}, m_trees.withUsersPaths(error.transcript().output)});
        }
    }

    void inquire(const Library& library, const Region& region, Steering steering,
                 ModelProducer* model)
    {
        const Target& target = library.target;
        const Knobs knobs = knobsFor(target);
        const Seconds start = m_budget.spent();
        const Rig rig(target, knobs, {}, options(), m_backends, project(), withinBudget());
        Builds patched(patchedTarget(target, m_request, m_trees), m_backends,
                       project().cacheFolder(), workerCount(options().jobs));
        Ledger ledger;
        const TestStand stand{.backends = m_backends,
                              .library = library,
                              .region = region,
                              .rig = rig,
                              .built = {&rig.library(knobs, m_job), &buildPatched(patched, knobs)},
                              .replacedFiles = replacedFiles(region.diff()),
                              .knobs = knobs,
                              .scratch = patched.newFolder(),
                              .reproducer = m_reproducer,
                              .seed = options().seed,
                              .slot = slotFor(target),
                              .ledger = ledger};
        makeFolder(stand.scratch);
        const Seconds ending =
            std::max(shortestEnding,
                     shareOfBudget(isJvm(target) ? shareOfEndingOnJvm : shareOfEnding)) +
            (m_budget.spent() - start) * endingForEachSecondBuilt;
        const Seconds left = m_budget.left().value_or(Seconds(0));

        Inquiry inquiry(stand, m_request, std::move(steering), m_budget, m_job);
        inquiry.run(std::max(left - ending, left / 2), model);
        inquiry.minimiseWitnesses();
        const CoveredRegion covered = inquiry.measureRegion();
        m_check.region = covered.graph;
        m_check.notExercised = gapsOf(stand, covered, inquiry.tried(), m_request);
        append(m_check.remarks, inquiry.remarks());
        conclude(m_check, stand, inquiry.tried(), {m_trees, project(), folder()}, m_job);
    }

    const PatchRequest& m_request;
    Backends m_backends;
    const Job& m_job;
    Deadline m_budget;
    std::optional<std::string> m_reproducer;
    Trees m_trees;
    PatchCheck m_check;
    std::shared_ptr<Project> m_project;
};

} // namespace
} // namespace assay::patch

namespace assay {

PatchCheck checkPatch(const PatchRequest& request, const Backends& backends, const Job& job)
{
    if (request.model)
        requireUsable(*request.model, backends);
    return patch::PatchChecker(request, backends, job).run();
}

} // namespace assay
