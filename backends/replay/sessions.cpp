#include "backends/replay/sessions.h"

#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "engine/run/logs/plain_signals.h"
#include "model/message/texts/build.def"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t maxOutputBytes = mebibyte;
constexpr std::size_t lastWordsBytes = 2048;

std::string kindOfEnd(const Replayed& run)
{
    switch (run.ending) {
    case Ending::TimedOut:
        return "timeout";
    case Ending::OutOfMemory:
        return "out-of-memory";
    case Ending::Signalled:
        if (const char* name = sigabbrev_np(run.code))
            return name;
        return fmt::format("signal-{}", run.code);
    case Ending::Exited:
        break;
    }
    return fmt::format("exit-{}", run.code);
}

// It goes through the parser, so that it is classed like any other report of its kind.
Report unexplainedEnd(const Replayed& run)
{
    const std::string kind = kindOfEnd(run);
    if (auto said = kind == "ABRT" ? logs::readPlainSignal(run.errors) : std::nullopt)
        return std::move(*said);
    const std::vector<Report> parsed = parseReports(fmt::format(
        "==0==ERROR: AssaySanitizer: {0} (no stack)\nSUMMARY: AssaySanitizer: {0}\n", kind));
    Report report = parsed.empty() ? Report{.kind = kind} : parsed.front();
    const std::size_t kept = std::min(run.errors.size(), lastWordsBytes);
    report.text = run.errors.substr(run.errors.size() - kept) + report.text;
    return report;
}

} // namespace

Command replayCommand(const ReplayTarget& target, const Path& folder)
{
    const Knobs& knobs = target.runnable.knobs;
    Command command{.arguments = {absolutePath(target.runnable.program)},
                    .environment = target.environment,
                    .workFolder = folder,
                    .limits = {.outputBytes = maxOutputBytes}};
    command.arguments.insert(command.arguments.end(), target.arguments.begin(),
                             target.arguments.end());
    command.environment.merge(detectorEnvironment(knobs));
    if (knobs.rssLimitMb > 0)
        command.limits.memoryBytes = 2 * static_cast<std::size_t>(knobs.rssLimitMb) * mebibyte;
    return command;
}

void addReports(Replayed& run, bool endedWell, const Command& command)
{
    if (contains(run.errors, "LeakSanitizer has encountered a fatal error"))
        throw Error(ErrorKind::CannotRun, text::leakDetectorBroken(),
                    {command.arguments, run.errors});
    if (!run.errors.empty())
        run.reports = parseReports(run.errors);
    if (!endedWell && std::ranges::none_of(run.reports, &Report::endedRun))
        run.reports.push_back(unexplainedEnd(run));
}

} // namespace assay
