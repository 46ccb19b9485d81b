// The executions a second of a trial under Assay, counting included, against the bare fuzzer's.
// Its arguments are plans, one for each library; with none it takes the example. Short runs take
// turns and are timed by the processor, so the ratio holds on a busy machine. Readying the folder,
// which a trial does once, is not timed.
#include "app/wiring/wiring.h"
#include "backends/devices/local_device.h"
#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/output.h"
#include "engine/fuzzers/trial_run.h"
#include "engine/statistics/median.h"
#include "model/format/plan_file.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"

#include <fmt/format.h>
#include <sys/resource.h>

namespace {

using namespace assay;

constexpr int warmUpRuns = 4;
constexpr int pairs = 7;
constexpr double secondsARun = 1;
constexpr std::size_t mostSeeds = 16;
constexpr std::size_t longestSeed = 4096;

// Of this process, which reads what either side prints, and of all that it has run.
double processorSeconds()
{
    double seconds = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage used{};
        getrusage(who, &used);
        seconds += static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                   static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    }
    return seconds;
}

bool isAfl(const FuzzerDefinition& fuzzer)
{
    return fuzzer.name == "aflplusplus";
}

// A short run would be all CmpLog, and it is in havoc that counting costs the most.
FuzzerDefinition withoutCmpLog(FuzzerDefinition fuzzer)
{
    std::erase_if(fuzzer.parts, [](const FuzzerPart& part) { return part.name == "comparer"; });
    return fuzzer;
}

// With the fuzzer's own driver, and none of Assay's code.
FuzzerDefinition bare(FuzzerDefinition fuzzer)
{
    fuzzer.parts.resize(1);
    FuzzerPart& program = fuzzer.parts.front();
    program.sources.clear();
    program.linkFlags.resize(1);
    if (isAfl(fuzzer)) {
        const Path driver = fuzzer.needs.back().path->parent_path() / "libAFLDriver.a";
        program.linkFlags.insert(program.linkFlags.begin(), driver);
        fuzzer.run.environment.erase("AFL_NO_AFFINITY");
        fuzzer.run.environment["AFL_TRY_AFFINITY"] = "1";
    }
    return fuzzer;
}

struct Race {
    StartingInputs inputs;
    Path parent;
    std::int64_t executions = 2000;
    std::vector<StartingInput> lastCorpus;

    // A sandbox that ends takes the time of AFL++'s last child with it, so there is none.
    double rate(BuiltFuzzer fuzzer, std::uint64_t seed, bool underAssay)
    {
        const std::string count = std::to_string(executions);
        fuzzer.variant.arguments = isAfl(fuzzer.definition)
                                       ? std::vector<std::string>{"-E", count}
                                       : std::vector<std::string>{"-runs=" + count};
        const ScratchFolder folder(parent);
        const Stint stint{folder.path(), Seconds(600), seed};
        stockTrial(fuzzer, inputs, stint.folder);
        Command command = trialCommand(fuzzer, stint);
        if (!underAssay) {
            command.limits.memoryBytes.reset();
            command.onErrorLine = nullptr;
        }

        const double before = processorSeconds();
        const RunResult result = LocalDevice(Sandboxing::Off).run(command, {});
        const double seconds = processorSeconds() - before;
        if (!result.succeeded())
            throw std::runtime_error("the fuzzer failed: " + result.output + result.errors);

        const FuzzerOutput output = readOutputFolder(fuzzer.definition, folder / "output");
        lastCorpus.clear();
        for (const OutputFile& file : output.corpus)
            lastCorpus.push_back({readBytes(file.path)});
        return static_cast<double>(output.figures.executions.value_or(executions)) / seconds;
    }
};

double ratioOn(const Plan& plan, const FuzzerDefinition& fuzzer, const Path& folder)
{
    const Backends backends = wireBackends();
    const FuzzerSubject subject{plan.target, plan.knobs, emitPlan(plan, backends).harness};
    const auto build = [&](const FuzzerDefinition& definition, const char* name) {
        return buildForFuzzer(definition, {}, subject, {folder / name, folder / "cache", 2},
                              backends, {});
    };
    const BuiltFuzzer counted = build(withoutCmpLog(fuzzer), "counted");
    const BuiltFuzzer plain = build(bare(fuzzer), "bare");

    Race race{startingInputs(plan.target, folder), folder};
    std::vector<StartingInput>& seeds = race.inputs.seeds;
    std::erase_if(seeds, [](const StartingInput& seed) { return seed.bytes.size() > longestSeed; });
    seeds.resize(std::min(seeds.size(), mostSeeds));
    // What a fuzzer happens to find in its first seconds sways its speed more than counting does.
    // AFL++ would spend a short run on timing a larger corpus.
    for (int turn = 0; turn < warmUpRuns; ++turn) {
        race.executions = static_cast<std::int64_t>(race.rate(plain, turn, false) * secondsARun);
        if (!isAfl(fuzzer))
            seeds = race.lastCorpus;
    }

    std::vector<double> ratios;
    for (std::uint64_t pair = 1; pair <= pairs; ++pair) {
        const bool assayFirst = pair % 2 == 0;
        const double first = race.rate(assayFirst ? counted : plain, pair, assayFirst);
        const double second = race.rate(assayFirst ? plain : counted, pair, !assayFirst);
        ratios.push_back(assayFirst ? first / second : second / first);
    }
    fmt::print("  {} on {}: {:.3f}x of {} a second (pairs: {:.2f})\n", fuzzer.title,
               plan.target.name, estimateMedian(ratios).median, race.executions,
               fmt::join(ratios, " "));
    return estimateMedian(ratios).median;
}

} // namespace

int main(int count, char** arguments)
{
    std::vector<Plan> plans;
    for (const char* file : std::span(arguments + 1, arguments + count))
        plans.push_back(readPlanFile(file));
    if (plans.empty())
        plans.push_back(test::examplePlan(test::Defect::Repaired));

    const ScratchFolder folder;
    for (const FuzzerDefinition& fuzzer : wireBackends().fuzzerCatalogue->fuzzers({})) {
        // These run as they are, with no counting of ours, or are no program for C.
        if (fuzzer.instrumentsAsItRuns() || fuzzer.run.arguments.empty() || fuzzer.isForJvm)
            continue;
        std::vector<double> ratios;
        for (const Plan& plan : plans)
            ratios.push_back(ratioOn(plan, fuzzer, folder.path()));
        bench::printFigure("a trial against bare " + fuzzer.title, ratios,
                           {0.95, "x", bench::Bound::AtLeast});
    }
}
