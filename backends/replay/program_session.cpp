#include "backends/process/process.h"
#include "backends/replay/sessions.h"
#include "backends/toolchain/llvm_tools.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "engine/run/logs/plain_signals.h"
#include "model/message/texts/replay.def"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <sys/utsname.h>
#include <utility>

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

// UBSan's runtime checks nothing in a program that was not built for it, and leaves its heap alone,
// but it prints the stack of a deadly signal. Empty if this machine has none.
std::string findStackPrinter()
{
    const std::optional<Path> clang = clangTool().find();
    utsname system{};
    if (!clang || uname(&system) != 0)
        return {};
    for (const std::string& name :
         {fmt::format("libclang_rt.ubsan_standalone-{}.so", system.machine),
          std::string("libclang_rt.ubsan_standalone.so")}) {
        const std::string said = runProcess({{*clang, "-print-file-name=" + name}}, {}).output;
        if (const std::string file = said.substr(0, said.find('\n')); file.starts_with('/'))
            return file;
    }
    return {};
}

bool isBareSignal(const Replayed& run)
{
    return run.ending == Ending::Signalled &&
           std::ranges::all_of(
               run.reports, [](const Report& each) { return each.reporter == Reporter::Signal; });
}

// It is the signal that tells of the fault, and the finding is not to say that UBSan did.
std::string asAssaysOwn(std::string errors)
{
    constexpr std::string_view tool = "UndefinedBehaviorSanitizer";
    for (std::size_t at = errors.find(tool); at != std::string::npos; at = errors.find(tool, at))
        errors.replace(at, tool.size(), "AssaySanitizer");
    return errors;
}

// Such as "double free", which says more than the abort that follows.
void keepCLibrarysWord(Replayed& run)
{
    if (run.reports.empty() || run.reports.back().kind != "ABRT")
        return;
    if (const std::optional<Report> said = logs::readPlainSignal(run.errors)) {
        run.reports.back().kind = said->kind;
        run.reports.back().harm = said->harm;
    }
}

class ProgramSession : public ReplaySession {
public:
    explicit ProgramSession(ReplayTarget target) : m_target(std::move(target)) {}

    Replayed runJoined(std::span<const std::string_view> pieces, const ReplayOptions& options,
                       const std::stop_token& stop) override
    {
        Replayed run = runOnce(pieces, options, m_stackPrinter, stop);
        if (!m_stackPrinter.empty() || !isBareSignal(run))
            return run;
        static const std::string printer = findStackPrinter();
        if (printer.empty())
            return run;
        Replayed again = runOnce(pieces, options, printer, stop);
        if (again.reports.empty() || again.reports.back().stack.empty())
            return run;
        m_stackPrinter = printer;
        return again;
    }

private:
    Replayed runOnce(std::span<const std::string_view> pieces, const ReplayOptions& options,
                     const std::string& preloaded, const std::stop_token& stop) const
    {
        const ScratchFolder folder(m_target.runnable.scratchParent);
        Command command = commandFor(pieces, options, folder);
        if (!preloaded.empty())
            command.environment.emplace("LD_PRELOAD", preloaded);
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
                     .errors = preloaded.empty() ? std::move(result.errors)
                                                 : asAssaysOwn(std::move(result.errors))};
        addReports(run, endedWell, command);
        if (!preloaded.empty())
            keepCLibrarysWord(run);
        run.ending = endingOf(run);
        return run;
    }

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
    std::string m_stackPrinter; // once the program has shown that it needs one
};

} // namespace

std::unique_ptr<ReplaySession> openProgram(const ReplayTarget& target)
{
    return std::make_unique<ProgramSession>(target);
}

} // namespace assay
