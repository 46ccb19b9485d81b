#include "backends/process/process.h"

#include "backends/process/capture.h"
#include "backends/process/child.h"
#include "model/message/error.h"
#include "model/message/texts/process.def"

#include <cstdlib>
#include <poll.h>
#include <sstream>
#include <sys/wait.h>

namespace assay {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds limitCheckInterval{25};

bool isProgram(const Path& file)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

std::optional<Ending> brokenLimit(const Child& child, const Limits& limits, Seconds elapsed)
{
    if (elapsed > limits.time)
        return Ending::TimedOut;
    if (limits.memoryBytes && child.residentBytes() > *limits.memoryBytes)
        return Ending::OutOfMemory;
    return std::nullopt;
}

// Reads both streams until the program is over, or until it breaks a limit, which is returned.
std::optional<Ending> watch(const Child& child, Capture& output, Capture& errors,
                            const Limits& limits)
{
    const Clock::time_point started = Clock::now();
    Clock::time_point checked = started;
    for (;;) {
        std::array<pollfd, 3> watched{{{child.lifeline(), POLLIN, 0},
                                       {output.descriptor(), POLLIN, 0},
                                       {errors.descriptor(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), static_cast<int>(limitCheckInterval.count()));
        if (watched[0].revents != 0)
            return std::nullopt;
        output.readSome();
        errors.readSome();
        if (Clock::now() - checked < limitCheckInterval)
            continue;
        checked = Clock::now();
        if (const auto broken = brokenLimit(child, limits, checked - started))
            return broken;
    }
}

} // namespace

Path programOf(const Command& command)
{
    const std::string& name = command.arguments.at(0);
    if (name.find('/') != std::string::npos)
        return name;
    if (const auto found = findProgram({name}))
        return *found;
    throw Error(ErrorKind::CannotRun, text::processNotFound(name), {command.arguments, {}});
}

RunResult runProcess(const Command& command, const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
    const Clock::time_point started = Clock::now();
    Child child(programOf(command), command);
    const std::stop_callback onStop(stop, [&] { child.kill(); });
    Capture output(child.output(), command.limits.outputBytes);
    Capture errors(child.errors(), command.limits.outputBytes, command.onErrorLine);

    const std::optional<Ending> broken = watch(child, output, errors, command.limits);
    child.kill();
    const KeeperReport report = child.awaitReport();
    if (stop.stop_requested())
        throw Cancelled();
    RunResult result = resultOf(report, command);
    result.ending = broken.value_or(result.ending);
    result.output = output.finish();
    result.errors = errors.finish();
    result.elapsed = Clock::now() - started;
    return result;
}

RunResult resultOf(const KeeperReport& report, const Command& command)
{
    if (report.startError != 0)
        throw Error(ErrorKind::CannotRun,
                    text::processCannotStart(command.arguments.front(),
                                             std::generic_category().message(report.startError)),
                    {command.arguments, {}});
    const int status = report.waitStatus;
    return {.ending = WIFEXITED(status) ? Ending::Exited : Ending::Signalled,
            .code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status)};
}

std::optional<Path> findProgram(const std::vector<std::string>& names)
{
    const char* searchPath = std::getenv("PATH");
    for (const std::string& name : names) {
        std::istringstream folders(searchPath ? searchPath : "/usr/local/bin:/usr/bin:/bin");
        for (std::string folder; std::getline(folders, folder, ':');) {
            if (!folder.empty() && isProgram(Path(folder) / name))
                return absolutePath(Path(folder) / name);
        }
    }
    return std::nullopt;
}

Path companionProgram(const std::string& name)
{
    std::error_code ignored;
    Path program = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / name;
    if (!isProgram(program))
        throw Error(ErrorKind::CannotRun, text::processCompanionMissing(program));
    return program;
}

} // namespace assay
