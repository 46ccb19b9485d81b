// What one more plan costs a batch, apart from its campaign, and what starting a process costs.
#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/certify/rig.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"

int main()
{
    using namespace assay;
    const ScratchFolder folder;
    const Backends backends = wireBackends();
    const auto project = backends.openProject(folder.path(), OpenMode::CreateIfMissing);
    Plan plan = test::examplePlan(test::Defect::Repaired);
    const Rig rig(plan.target, plan.knobs, {}, {}, backends, *project, {});
    const auto certify = [&] {
        rig.certify(plan, {.campaignSeconds = 0.001, .costlyGates = false}, {});
    };
    const auto certifyAnother = [&] {
        ++plan.knobs.maxLength; // which changes the harness
        certify();
    };

    bench::printFigure("start a process and wait for it",
                       bench::timeRuns(200, [] { runProcess({.arguments = {"true"}}, {}); }),
                       {5, "ms"});
    bench::printFigure("certify a new plan, less its campaign", bench::timeRuns(10, certifyAnother),
                       {1000, "ms"});
    bench::printFigure("certify it again", bench::timeRuns(10, certify), {1000, "ms"});
}
