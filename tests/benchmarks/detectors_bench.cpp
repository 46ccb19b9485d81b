// What it costs to prove the detectors of one build, and to count edges while the fuzzer runs.
#include "app/wiring/wiring.h"
#include "engine/detectors/canary.h"
#include "engine/detectors/inspection.h"
#include "engine/run/knobs_in_force.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"

namespace {

using namespace assay;

struct Bench {
    ScratchFolder folder;
    Backends backends = wireBackends();
    Plan plan = test::examplePlan(test::Defect::Repaired);
    BuiltLibrary library = backends.toolchain->buildLibrary(plan.target, Flavour::of(plan.knobs),
                                                            folder / "cache", 0, {});

    Program linkedWith(const Driver& driver, const std::string& name) const
    {
        return backends.toolchain->buildProgram(library, emitPlan(plan, backends).harness, driver,
                                                folder / name, {});
    }

    void prove(const Program& program) const
    {
        std::filesystem::remove_all(folder / "cache" / "unseen-1");
        for (const Detector detector : {Detector::Address, Detector::Undefined, Detector::Leak})
            tryCanary(detector, {*backends.device, program.file, plan.knobs, folder.path()},
                      backends, {});
        Inspection(plan, library, program, backends, 1, {}).sight();
    }

    // With one seed and no feedback from comparisons, both programs make the same inputs.
    double millisecondsOf(const Program& program, const std::string& runs) const
    {
        Command command{.arguments = {program.file, "-seed=1", "-use_cmp=0", "-runs=" + runs},
                        .environment = detectorEnvironment(plan.knobs)};
        command.environment["ASSAY_FUZZ_MILLISECONDS"] = "600000";
        return bench::timeRuns(1, [&] { backends.device->run(command, {}); }).front();
    }
};

} // namespace

int main(int argc, char** argv)
{
    const std::string runs = argc > 1 ? argv[1] : "100000";
    const Bench desk;
    const Program probed = desk.linkedWith(desk.backends.fuzzer->driver(), "probed");
    const Program bare = desk.linkedWith({.linkFlags = {"-fsanitize=fuzzer"}}, "bare");
    bench::printFigure("three canaries and the library's inspection",
                       bench::timeRuns(3, [&] { desk.prove(probed); }), {1000, "ms"});

    std::vector<double> ratios(5);
    for (double& ratio : ratios)
        ratio = desk.millisecondsOf(bare, runs) / desk.millisecondsOf(probed, runs);
    bench::printFigure("fuzzing speed with the whole probe, against none", ratios,
                       {0.9, "x", bench::Bound::AtLeast});
}
