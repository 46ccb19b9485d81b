#include "backends/jvm/fuzzer/jazzer.h"

#include "backends/fuzzers/libfuzzer_input.h"
#include "backends/fuzzers/libfuzzer_output.h"
#include "backends/jvm/replay/jvm_session.h"
#include "backends/jvm/toolchain/launcher.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/lines.h"
#include "model/append.h"

#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr Seconds timeForJazzerToStart{120}; // on a busy machine
constexpr std::string_view keptInputOpening = "\nassay: the input is kept as ";

Command jazzerCommand(const Runnable& runnable, const FuzzRequest& request, const Path& folder)
{
    Command command{
        .arguments = {runnable.program, "-exact_artifact_path=fault", "-len_control=100"},
        .environment = {{"ASSAY_HEAP_MB", std::to_string(jvmHeapMb(runnable.knobs))},
                        {"ASSAY_SECONDS", std::to_string(std::llround(request.time.count()))},
                        {"ASSAY_FAULTS", "faults"},
                        {"ASSAY_FUZZ_MILLISECONDS",
                         std::to_string(std::llround(request.time.count() * 1000))}},
        .workFolder = folder,
        .limits = {request.time + timeForJazzerToStart, jvmMemoryLimit(runnable.knobs)}};
    makeFolder(folder / "faults");
    append(command.arguments, prepareFuzzing(runnable.knobs, request, folder));
    command.arguments.emplace_back("-ignore_remaining_args=1"); // Jazzer adds a -len_control
    return command;
}

// Those that fuzzing went on past, and then the one that ended it.
std::vector<Report> jazzerReports(RunResult result, const Path& folder)
{
    std::vector<Report> reports;
    std::string_view rest = result.errors;
    for (auto at = rest.find(keptInputOpening); at != std::string_view::npos;
         at = rest.find(keptInputOpening)) {
        std::vector<Report> before = parseReports(rest.substr(0, at));
        rest.remove_prefix(at + keptInputOpening.size());
        const Path file = rest.substr(0, rest.find('\n'));
        if (before.empty())
            continue;
        reports.push_back(std::move(before.front()));
        reports.back().input = readArtifact(folder / "faults" / file.filename());
    }
    result.errors = std::string(rest);
    append(reports, readReports(result, folder));
    return reports;
}

} // namespace

FuzzRun Jazzer::fuzz(const Runnable& runnable, const FuzzRequest& request,
                     const std::stop_token& stop) const
{
    requireDeviceWithJvm(runnable.device);
    const ScratchFolder folder(runnable.scratchParent);
    Command command = jazzerCommand(runnable, request, folder.path());
    std::optional<std::chrono::steady_clock::time_point> started;
    command.onErrorLine = [&](std::string_view line) {
        if (!started && line.starts_with("INFO: Seed: "))
            started = std::chrono::steady_clock::now();
    };
    const RunResult result = runnable.device.run(command, stop);
    const auto ended = std::chrono::steady_clock::now();

    ProbeLog log = readProbeLog(folder.path());
    if (!log.started)
        throw whyHarnessDidNotStart(readJvmProgram(runnable.program),
                                    {command.arguments, result.errors});
    FuzzRun run{.elapsed = started ? ended - *started : result.elapsed,
                .stalled = log.hung || result.ending == Ending::TimedOut,
                .edges = log.edges,
                .corpus = readFuzzedInputs(folder.path()),
                .reports = jazzerReports(result, folder.path())};
    readFigures(result.errors, run);
    if (run.coverageGrew == true)
        run.coverageGrew = foundEdgePastStart(log, result.errors);
    run.rarity = rarityOf(log, result.errors, run.executions);
    return run;
}

ReplayRun Jazzer::replay(const Runnable& runnable, std::span<const std::string> inputs,
                         Seconds timeEach, const std::stop_token& stop) const
{
    std::vector<std::size_t> order(inputs.size());
    std::iota(order.begin(), order.end(), 0);
    TrackedRun tracked = track(runnable, {inputs, order, timeEach, false}, stop);
    ReplayRun run{.timedOut = tracked.timedOut, .reports = std::move(tracked.reports)};
    std::ranges::transform(tracked.footprints, std::back_inserter(run.times), &Footprint::time);
    return run;
}

TrackedRun Jazzer::track(const Runnable& runnable, const Itinerary& itinerary,
                         const std::stop_token& stop) const
{
    JvmSession session({runnable}, {m_idle, itinerary.withEdges});
    TrackedRun run;
    for (const std::size_t index : itinerary.order) {
        const std::string& input = itinerary.inputs[index];
        Replayed replayed = session.run(input, {itinerary.timeEach}, stop);
        if (replayed.reports.empty()) {
            run.footprints.push_back({.time = replayed.elapsed, .edges = session.edgesOfLastRun()});
            continue;
        }
        run.timedOut = replayed.ending == Ending::TimedOut;
        if (!run.timedOut) {
            run.reports.push_back(std::move(replayed.reports.front()));
            run.reports.back().input = input;
        }
        break;
    }
    return run;
}

} // namespace assay
