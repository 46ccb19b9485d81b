#include "engine/audit/bounds/hidden_leaks.h"

#include "engine/audit/audit.h"
#include "engine/audit/bounds/settings.h"
#include "engine/run/lines.h"

#include <algorithm>
#include <fnmatch.h>

namespace assay::bounds {
namespace {

bool isLeak(const LocatedViolation& each)
{
    return each.violation.severity != Severity::Info &&
           isAnyOf(each.violation.code, words("S1.LEAK", "S1.RESULT_DROPPED"));
}

bool names(const Bound& bound, const Path& harness)
{
    return bound.fuzzer.empty() || fnmatch(bound.fuzzer.c_str(), harness.stem().c_str(), 0) == 0;
}

void addLeaks(const HarnessAudit& audit, ProjectBounds& project)
{
    if (audit.status != AuditStatus::NotAHarness && !audit.isTrusted())
        ++project.harnessesUnjudged;
    const Bound* nearest = nullptr;
    for (const Bound& bound : project.bounds) {
        if (switchesLeaksOff(bound.setting) && (!nearest || !names(*nearest, audit.file)))
            nearest = &bound;
    }
    for (const LocatedViolation& each : audit.violations) {
        if (audit.isTrusted() && isLeak(each))
            project.hiddenLeaks->push_back(
                {each.location, each.violation.message, *nearest, names(*nearest, audit.file)});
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
    for (const HarnessAudit& audit : auditHarnesses(request, backends, job)) {
        Path folder = audit.file.parent_path();
        while (!blind.contains(folder) && folder.has_relative_path())
            folder = folder.parent_path();
        if (blind.contains(folder))
            addLeaks(audit, *blind[folder]);
    }
}

} // namespace assay::bounds
