#include "backends/replay/sessions.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "model/message/texts/replay.def"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace assay {
namespace {

// libFuzzer looks at its clock now and then, and needs a moment to print the stack of a hang.
constexpr Seconds fuzzersGrace{10};
constexpr std::string_view fileMark = "@@";
constexpr std::string_view inputFile = "input";
constexpr int loaderFailed = 127;

void feedAsFuzzer(Command& command, const Knobs& knobs, const ReplayOptions& options)
{
    const auto seconds = std::max(1LL, std::llround(std::ceil(options.time.count())));
    command.arguments.insert(
        command.arguments.end(),
        {fmt::format("-timeout={}", seconds), fmt::format("-rss_limit_mb={}", knobs.rssLimitMb),
         fmt::format("-malloc_limit_mb={}", knobs.mallocLimitMb),
         fmt::format("-detect_leaks={:d}", knobs.detectLeaks), std::string(inputFile)});
    command.limits.time = Seconds(2 * seconds) + fuzzersGrace;
}

// Returns whether any argument names the file.
bool nameInputFile(Command& command)
{
    bool named = false;
    for (std::string& word : std::span(command.arguments).subspan(1)) {
        if (const std::size_t at = word.find(fileMark); at != std::string::npos) {
            word.replace(at, fileMark.size(), inputFile);
            named = true;
        }
    }
    return named;
}

Ending endingOf(const Replayed& run)
{
    const auto has = [&](std::string_view kind) {
        return std::ranges::find(run.reports, kind, &Report::kind) != run.reports.end();
    };
    if (has("timeout"))
        return Ending::TimedOut;
    return has("out-of-memory") ? Ending::OutOfMemory : run.ending;
}

class ProgramSession : public ReplaySession {
public:
    explicit ProgramSession(ReplayTarget target) : m_target(std::move(target)) {}

    Replayed runJoined(std::span<const std::string_view> pieces, const ReplayOptions& options,
                       const std::stop_token& stop) override
    {
        const ScratchFolder folder(m_target.runnable.scratchParent);
        const Command command = commandFor(pieces, options, folder);
        RunResult result = m_target.runnable.device.run(command, stop);
        if (result.code == loaderFailed && contains(result.errors, "error while loading shared"))
            throw Error(ErrorKind::CannotRun,
                        text::replayTargetDoesNotStart(m_target.runnable.program),
                        {command.arguments, result.errors});
        // An ordinary program may turn an input down with any code, and that is no fault.
        const bool endedWell = m_target.feeding == Feeding::LibFuzzer
                                   ? result.succeeded()
                                   : result.ending == Ending::Exited;
        Replayed run{.ending = result.ending,
                     .code = result.code,
                     .elapsed = result.elapsed,
                     .errors = std::move(result.errors)};
        addReports(run, endedWell, command);
        run.ending = endingOf(run);
        return run;
    }

private:
    Command commandFor(std::span<const std::string_view> pieces, const ReplayOptions& options,
                       const ScratchFolder& folder) const
    {
        ReplayTarget target = m_target;
        Knobs& knobs = target.runnable.knobs;
        knobs.detectLeaks = knobs.detectLeaks && options.looksForLeaks;
        Command command = replayCommand(target, folder.path());
        command.limits.time = options.time;
        for (const std::string_view piece : pieces)
            command.standardInput += piece;

        const bool isFuzzer = target.feeding == Feeding::LibFuzzer;
        if (isFuzzer)
            feedAsFuzzer(command, knobs, options);
        else if (command.limits.memoryBytes)
            command.limits.memoryBytes = static_cast<std::size_t>(knobs.rssLimitMb) * mebibyte;
        if (isFuzzer || nameInputFile(command))
            writeFile(folder / inputFile, std::exchange(command.standardInput, {}));
        return command;
    }

    ReplayTarget m_target;
};

} // namespace

std::unique_ptr<ReplaySession> openProgram(const ReplayTarget& target)
{
    return std::make_unique<ProgramSession>(target);
}

} // namespace assay
