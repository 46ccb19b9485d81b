// The `assay` command, timed as a whole process from its start to its exit.
#include "backends/process/process.h"
#include "model/format/plan_file.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"
#include "tests/support/spawned.h"

#include <iostream>

namespace assay::bench {
namespace {

// A run that fails is quick for the wrong reason, so it ends the benchmark.
test::Spawned::Ended succeed(const std::vector<std::string>& command)
{
    const test::Spawned::Ended ended = test::Spawned(command).wait();
    if (ended.exitCode != 0)
        throw std::runtime_error(command.at(1) + " exited with " + std::to_string(ended.exitCode));
    return ended;
}

void measureValidate(const Path& assay)
{
    const ScratchFolder folder;
    const Path plan = folder / "plan.json";
    writeFile(plan, planToJson(test::examplePlan()));
    printFigure("validate, one plan", timeRuns(200, [&] { succeed({assay, "validate", plan}); }),
                {10, "ms"});
}

void measurePropose(const Path& assay)
{
    const ScratchFolder folder;
    std::vector<double> megabytes;
    const std::vector<double> milliseconds = timeRuns(5, [&] {
        const Path freshProject = folder / std::to_string(megabytes.size());
        const auto ended =
            succeed({assay, "propose", "/usr/include/sqlite3.h", "-o", freshProject});
        megabytes.push_back(static_cast<double>(ended.peakBytes) / 1e6);
    });
    printFigure("propose on sqlite3.h", milliseconds, {2000, "ms"});
    printFigure("propose on sqlite3.h, peak of its largest process", megabytes, {500, "MB"});
}

} // namespace
} // namespace assay::bench

int main()
{
    try {
        const assay::Path program = assay::companionProgram("assay");
        assay::bench::measureValidate(program);
        assay::bench::measurePropose(program);
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
