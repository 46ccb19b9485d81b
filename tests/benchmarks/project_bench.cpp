// How quickly a project takes in, lists and ranks a great many plans, and how quickly one is read.
#include "app/wiring/wiring.h"
#include "engine/project/project.h"
#include "engine/rank/ranking.h"
#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"

using namespace assay;
using bench::printFigure;
using bench::timeRuns;

int main()
{
    const Plan plan = test::examplePlan();
    const std::string json = planToJson(plan);
    printFigure("parse a plan", timeRuns(200, [&] { parsePlan(json, "plan"); }), {1, "ms"});

    const ScratchFolder folder;
    const auto project = wireBackends().openProject(folder.path(), OpenMode::CreateIfMissing);
    const TargetId target = project->saveTarget({}, plan.target);
    std::vector<GatedPlan> plans(2000, {plan, validate(plan)});
    int named = 0;
    const auto addPlans = [&] {
        for (GatedPlan& each : plans)
            each.plan.name = "plan_" + std::to_string(++named);
        project->addPlans(target, plans);
    };
    printFigure("add 2,000 plans", timeRuns(10, addPlans), {1000, "ms"});
    printFigure("read and rank 20,000 standings",
                timeRuns(10, [&] { rank(project->standings(target)); }), {100, "ms"});
}
