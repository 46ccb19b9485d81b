#include "backends/scripts/local_script_runner.h"

#include "backends/process/capture.h"
#include "backends/process/child.h"
#include "backends/process/process.h"
#include "backends/process/stop_signal.h"
#include "backends/scripts/limits.h"
#include "model/message/error.h"
#include "model/message/texts/files.def"
#include "model/message/texts/minimise.def"

#include <csignal>
#include <fstream>
#include <poll.h>
#include <sstream>

namespace assay {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds timeToCleanUp{2}; // between a signal that can be caught, and the kill
constexpr int tickMilliseconds = 20;
constexpr std::size_t keptErrorBytes = 8192;

std::string firstLineOf(const Path& file)
{
    std::array<char, 256> start{};
    std::ifstream stream(file, std::ios::binary);
    stream.read(start.data(), start.size());
    const std::string bytes(start.data(), static_cast<std::size_t>(stream.gcount()));
    return bytes.substr(0, bytes.find('\n'));
}

void checkInterpreter(const Path& file, const std::string& firstLine)
{
    std::string interpreter;
    std::istringstream(firstLine.substr(2)) >> interpreter;
    if (access(interpreter.c_str(), X_OK) != 0)
        throw Error(ErrorKind::BadInput, text::scriptInterpreterMissing(file, interpreter));
}

// As a shell would, it hands text with no `#!` line to /bin/sh.
std::vector<std::string> argumentsFor(const Path& file)
{
    std::error_code missing;
    if (!std::filesystem::exists(file, missing))
        throw Error(ErrorKind::BadInput, text::fileMissing(file));
    if (std::filesystem::is_directory(file, missing))
        throw Error(ErrorKind::BadInput, text::fileIsFolder(file));
    if (!std::filesystem::is_regular_file(file, missing))
        throw Error(ErrorKind::BadInput, text::fileNotRegular(file));
    if (access(file.c_str(), X_OK) != 0)
        throw Error(ErrorKind::BadInput, text::scriptNotExecutable(file));
    const std::string program = std::filesystem::absolute(file);
    const std::string line = firstLineOf(file);
    if (line.starts_with("\177ELF") || access(file.c_str(), R_OK) != 0)
        return {program};
    if (line.ends_with('\r') || line.starts_with("\xEF\xBB\xBF") || line.starts_with("\xFF\xFE"))
        throw Error(ErrorKind::BadInput, text::scriptSavedForWindows(file));
    if (!line.starts_with("#!"))
        return {"/bin/sh", program};
    checkInterpreter(file, line);
    return {program};
}

struct PreparedScript {
    Command command;
    Plumbing plumbing;
    Seconds timeout{};
    std::function<void()> onSlow;
};

class RunningScript {
public:
    RunningScript(const PreparedScript& script, std::span<const std::string_view> pieces)
        : m_script(script),
          m_child(script.command.arguments.front(), script.command, script.plumbing),
          m_errors(m_child.errors(), keptErrorBytes),
          m_unsent(pieces)
    {
    }

    ScriptRun awaitEnd(const std::stop_token& stop)
    {
        const StopSignal stopSignal(stop);
        for (;;) {
            feed();
            std::array<pollfd, 4> watched{
                {{m_child.lifeline(), POLLIN, 0},
                 {m_child.input().number(), POLLOUT, 0},
                 {m_errors.descriptor(), POLLIN, 0},
                 {m_signalled ? -1 : stopSignal.descriptor(), POLLIN, 0}}};
            poll(watched.data(), watched.size(), tickMilliseconds);
            if (watched[0].revents != 0)
                break;
            m_errors.readSome();
            keepTime(stop.stop_requested());
        }
        const KeeperReport report = m_child.awaitReport();
        if (stop.stop_requested())
            throw Cancelled();
        const RunResult result = resultOf(report, m_script.command);
        return {.ending = result.ending,
                .code = result.code,
                .timedOut = m_signalled.has_value(),
                .forked = report.hadOrphans && !m_signalled,
                .errors = m_errors.finish()};
    }

private:
    void feed()
    {
        while (!m_unsent.empty() && m_child.input().isOpen()) {
            m_sentOfPiece += m_child.feed(m_unsent.front().substr(m_sentOfPiece));
            if (m_sentOfPiece < m_unsent.front().size())
                return;
            m_unsent = m_unsent.subspan(1);
            m_sentOfPiece = 0;
        }
        m_child.input().close();
    }

    void keepTime(bool isUnwanted)
    {
        const Clock::time_point now = Clock::now();
        const bool hasTimeout = m_script.timeout > Seconds::zero();
        if (m_signalled) {
            if (now - *m_signalled > timeToCleanUp)
                m_child.kill();
        } else if (isUnwanted || (hasTimeout && now - m_started > m_script.timeout)) {
            m_child.signalGroup(isUnwanted ? SIGTERM : SIGALRM);
            m_signalled = now;
        } else if (!hasTimeout && m_script.onSlow && now - m_started > ScriptRunner::slow) {
            m_script.onSlow();
        }
    }

    const PreparedScript& m_script;
    Child m_child;
    Capture m_errors;
    std::span<const std::string_view> m_unsent;
    std::size_t m_sentOfPiece = 0;
    Clock::time_point m_started = Clock::now();
    std::optional<Clock::time_point> m_signalled;
};

} // namespace

ScriptTest LocalScriptRunner::prepare(const Script& script, std::function<void()> onSlow) const
{
    const Outlet shownOutput = script.outputJoinsErrors ? Outlet::OwnErrors : Outlet::OwnOutput;
    PreparedScript prepared{
        .command = {.arguments = argumentsFor(script.file)},
        .plumbing = {.isFed = true,
                     .output = script.inheritsOutput ? shownOutput : Outlet::Discarded,
                     .errors = script.inheritsErrors ? Outlet::OwnErrors : Outlet::Captured,
                     .fixesAddresses = true},
        .timeout = Seconds(script.timeoutSeconds),
        .onSlow = std::move(onSlow)};
    for (const std::string& limit : script.limits)
        prepared.plumbing.limits.push_back(readLimit(limit));
    return [prepared](std::span<const std::string_view> pieces, const std::stop_token& stop) {
        if (stop.stop_requested())
            throw Cancelled();
        return RunningScript(prepared, pieces).awaitEnd(stop);
    };
}

} // namespace assay
