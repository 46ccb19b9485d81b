#include "engine/audit/bounds/hidden_leaks.h"

#include "engine/audit/audit.h"
#include "engine/audit/bounds/settings.h"
#include "engine/run/lines.h"

#include <algorithm>
#include <fnmatch.h>

namespace assay::bounds {
namespace {

using Audits = std::vector<const HarnessAudit*>;

bool isLeak(const LocatedViolation& each)
{
    return each.violation.severity != Severity::Info &&
           isAnyOf(each.violation.code, words("S1.LEAK", "S1.RESULT_DROPPED"));
}

bool names(const Bound& bound, const Path& harness)
{
    return bound.fuzzer.empty() || fnmatch(bound.fuzzer.c_str(), harness.stem().c_str(), 0) == 0;
}

// One that is set for it, or else one that no other harness answers to: the build may rename it.
const Bound* leakBoundOf(const Path& harness, const ProjectBounds& project, const Audits& all)
{
    const Bound* possible = nullptr;
    for (const Bound& bound : project.bounds) {
        if (!switchesLeaksOff(bound.setting))
            continue;
        if (names(bound, harness))
            return &bound;
        const auto isItsOwn = [&](const HarnessAudit* each) {
            return each->file.stem() == bound.fuzzer;
        };
        if (std::ranges::none_of(all, isItsOwn))
            possible = &bound;
    }
    return possible;
}

void addLeaks(const Audits& harnesses, ProjectBounds& project)
{
    for (const HarnessAudit* audit : harnesses) {
        const Bound* bound = leakBoundOf(audit->file, project, harnesses);
        if (bound == nullptr)
            continue;
        project.harnessesUnjudged += audit->isTrusted() ? 0 : 1;
        for (const LocatedViolation& each : audit->violations) {
            if (audit->isTrusted() && isLeak(each))
                project.hiddenLeaks->push_back(
                    {each.location, each.violation.message, *bound, names(*bound, audit->file)});
        }
    }
}

} // namespace

void findHiddenLeaks(std::vector<ProjectBounds>& projects, int jobs, const Backends& backends,
                     const Job& job)
{
    AuditRequest request{.jobs = jobs};
    std::map<Path, ProjectBounds*> blind;
    for (ProjectBounds& project : projects) {
        project.hiddenLeaks.emplace();
        if (project.hidesLeaks()) {
            request.paths.push_back(project.folder);
            blind[project.folder] = &project;
        }
    }
    if (blind.empty())
        return;
    const std::vector<HarnessAudit> audits = auditHarnesses(request, backends, job);
    std::map<Path, Audits> harnesses;
    for (const HarnessAudit& audit : audits) {
        Path folder = audit.file.parent_path();
        while (!blind.contains(folder) && folder.has_relative_path())
            folder = folder.parent_path();
        if (audit.status != AuditStatus::NotAHarness)
            harnesses[folder].push_back(&audit);
    }
    for (const auto& [folder, project] : blind)
        addLeaks(harnesses[folder], *project);
}

} // namespace assay::bounds
