// A project with one target in a scratch folder, for the tests beside this file.
#pragma once

#include "backends/sqlite/sqlite_project.h"
#include "engine/project/project.h"
#include "engine/static_gates/static_gates.h"
#include "tests/support/example_library.h"

namespace assay::test {

inline GatedPlan gated(const Plan& plan)
{
    return {plan, validate(plan)};
}

inline Plan planNamed(std::string name, std::string notes = {})
{
    Plan plan = examplePlan();
    plan.name = std::move(name);
    plan.notes = std::move(notes);
    return plan;
}

struct SampleProject {
    ScratchFolder scratch;
    Path folder = scratch / "l'été 100%?";
    std::shared_ptr<Project> project = openSqliteProject(folder, OpenMode::CreateIfMissing);
    TargetId target = project->saveTarget({}, exampleTarget());

    StoredPlan add(const Plan& plan) { return project->addPlans(target, {{gated(plan)}}).at(0); }
    void reopen() { project = openSqliteProject(folder, OpenMode::Existing); }
};

} // namespace assay::test
