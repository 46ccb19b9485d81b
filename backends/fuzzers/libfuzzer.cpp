#include "backends/fuzzers/libfuzzer.h"

#include "backends/fuzzers/libfuzzer_input.h"
#include "backends/fuzzers/libfuzzer_output.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "model/append.h"
#include "model/message/texts/binary_library.def"
#include "model/message/texts/build.def"
#include "resources/embedded.h"

#include <cmath>
#include <fmt/format.h>

namespace assay {
namespace {

// How long a process may outlast its work: to start on a busy machine, and to print a report.
constexpr Seconds grace{5};
constexpr std::size_t maxOutputBytes = 4 * mebibyte;

Command commandFor(const Runnable& runnable, const Path& folder, Seconds time)
{
    const Knobs& knobs = runnable.knobs;
    Command command{.arguments = {runnable.program, "-exact_artifact_path=fault",
                                  fmt::format("-rss_limit_mb={}", knobs.rssLimitMb),
                                  fmt::format("-malloc_limit_mb={}", knobs.mallocLimitMb),
                                  fmt::format("-detect_leaks={:d}", knobs.detectLeaks)},
                    .environment = detectorEnvironment(knobs),
                    .workFolder = folder,
                    .limits = {.time = time + grace, .outputBytes = maxOutputBytes}};
    // libFuzzer looks only once a second and only at itself, but it keeps the input. This limit
    // is the backstop.
    if (knobs.rssLimitMb > 0)
        command.limits.memoryBytes = 2 * static_cast<std::size_t>(knobs.rssLimitMb) * mebibyte;
    return command;
}

struct Observed {
    RunResult result;
    ProbeLog log;
    std::vector<Report> reports;
};

Observed observe(const Runnable& runnable, const Command& command, const std::stop_token& stop)
{
    Observed seen{runnable.device.run(command, stop), readProbeLog(command.workFolder)};
    const auto cannotRun = [&](const Message& why) {
        return Error(ErrorKind::CannotRun, why, {command.arguments, seen.result.errors});
    };
    if (contains(seen.result.errors, "LeakSanitizer has encountered a fatal error"))
        throw cannotRun(text::leakDetectorBroken());
    if (!seen.log.started) {
        const auto said = textAfter(seen.result.errors, "assay-blocks: ");
        throw cannotRun(said ? text::blocksCannotBeCounted(said->substr(0, said->find('\n')))
                             : text::harnessDoesNotStart());
    }
    seen.reports = readReports(seen.result, command.workFolder);
    if (seen.log.hung && !seen.reports.empty() && seen.reports.back().endedRun()) {
        seen.reports.back().kind = "timeout";
        seen.reports.back().harm = Harm::Exhaustion;
    }
    return seen;
}

// By libFuzzer's own account: a leak shows only after its input has returned.
std::size_t inputsFinished(std::string_view errors)
{
    return static_cast<std::size_t>(std::ranges::count_if(
        linesOf(errors), [](std::string_view line) { return contains(line, "Executed inputs/"); }));
}

Command replayCommand(const Runnable& runnable, const Path& folder, Seconds timeEach,
                      std::size_t executions)
{
    Command command = commandFor(runnable, folder, timeEach * (executions + 1));
    command.arguments.push_back(
        fmt::format("-timeout={}", std::llround(std::ceil(timeEach.count()))));
    command.arguments.emplace_back("-close_fd_mask=1");
    return command;
}

// In a replay a timeout is no fault, so its report goes.
bool takeTimeout(std::vector<Report>& reports, const RunResult& result)
{
    const auto timeouts =
        std::erase_if(reports, [](const Report& report) { return report.kind == "timeout"; });
    return timeouts > 0 || result.ending == Ending::TimedOut;
}

} // namespace

std::string LibFuzzer::name() const
{
    return "libFuzzer";
}

Driver LibFuzzer::driver() const
{
    return {{{"probe.c", std::string(embeddedFile("runtime/probe.c"))},
             {"footprints.c", std::string(embeddedFile("runtime/footprints.c"))}},
            {"-fsanitize=fuzzer", "-Wl,--wrap=LLVMFuzzerTestOneInput"},
            std::string(embeddedFile("runtime/canary.c"))};
}

FuzzRun LibFuzzer::fuzz(const Runnable& runnable, const FuzzRequest& request,
                        const std::stop_token& stop) const
{
    const ScratchFolder folder(runnable.scratchParent);
    Command command = commandFor(runnable, folder.path(), request.time);
    command.environment["ASSAY_FUZZ_MILLISECONDS"] =
        std::to_string(std::llround(request.time.count() * 1000));
    append(command.arguments, prepareFuzzing(runnable.knobs, request, folder.path()));
    command.arguments.emplace_back("-close_fd_mask=3");

    Observed seen = observe(runnable, command, stop);
    FuzzRun run{.elapsed = seen.result.elapsed,
                .stalled = seen.log.hung || seen.result.ending == Ending::TimedOut,
                .edges = std::move(seen.log.edges),
                .corpus = readFuzzedInputs(folder.path()),
                .reports = std::move(seen.reports)};
    readFigures(seen.result.errors, run);
    if (run.coverageGrew == true)
        run.coverageGrew = foundEdgePastStart(seen.log, seen.result.errors);
    run.rarity = rarityOf(seen.log, seen.result.errors, run.executions);
    return run;
}

ReplayRun LibFuzzer::replay(const Runnable& runnable, std::span<const std::string> inputs,
                            Seconds timeEach, const std::stop_token& stop) const
{
    if (inputs.empty())
        return {};
    const ScratchFolder folder(runnable.scratchParent);
    Command command = replayCommand(runnable, folder.path(), timeEach, inputs.size());
    std::ranges::move(writeInputs(inputs, folder.path()), std::back_inserter(command.arguments));

    Observed seen = observe(runnable, command, stop);
    ReplayRun run{.reports = std::move(seen.reports)};
    run.timedOut = takeTimeout(run.reports, seen.result);

    const std::size_t finished = std::min(inputsFinished(seen.result.errors), inputs.size());
    run.times = std::move(seen.log.times);
    run.times.resize(std::min(run.times.size(), finished));
    for (Report& report : run.reports) {
        if (report.endedRun() && finished < inputs.size())
            report.input = inputs[finished];
    }
    return run;
}

TrackedRun LibFuzzer::track(const Runnable& runnable, const Itinerary& itinerary,
                            const std::stop_token& stop) const
{
    const std::vector<std::size_t>& order = itinerary.order;
    if (order.empty())
        return {};
    // To look for a leak, libFuzzer would run an input a second time.
    Runnable plain = runnable;
    plain.knobs.detectLeaks = false;
    const ScratchFolder folder(runnable.scratchParent);
    Command command = replayCommand(plain, folder.path(), itinerary.timeEach, order.size());
    command.environment["ASSAY_FOOTPRINTS"] =
        fmt::format("{} {:d}", itinerary.stir, itinerary.withEdges);
    const std::vector<std::string> names = writeInputs(itinerary.inputs, folder.path());
    for (const std::size_t input : order)
        command.arguments.push_back(names.at(input));

    Observed seen = observe(plain, command, stop);
    TrackedRun track{.footprints = readFootprints(folder.path()),
                     .reports = std::move(seen.reports)};
    track.timedOut = takeTimeout(track.reports, seen.result);
    // libFuzzer notices a write to the input only after it has returned.
    const bool overwrote =
        std::ranges::count(track.reports, Harm::InputOverwritten, &Report::harm) > 0;
    if (overwrote && !track.footprints.empty())
        track.footprints.pop_back();
    track.footprints.resize(std::min(track.footprints.size(), order.size()));
    for (Report& report : track.reports) {
        if (report.endedRun() && track.footprints.size() < order.size())
            report.input = itinerary.inputs[order[track.footprints.size()]];
    }
    return track;
}

} // namespace assay
