#include "backends/jvm/replay/jvm_session.h"

#include "backends/fuzzers/libfuzzer_output.h"
#include "backends/jvm/toolchain/jazzer_agent.h"
#include "backends/jvm/toolchain/launcher.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/lines.h"
#include "model/append.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay {
namespace {

Replayed replayedOfEnd(RunResult result, Seconds elapsed)
{
    Replayed replayed{result.ending, result.code, elapsed, parseReports(result.errors)};
    if (result.ending == Ending::TimedOut)
        replayed.reports.push_back({.kind = "timeout", .harm = Harm::Exhaustion});
    else if (std::ranges::none_of(replayed.reports, &Report::endedRun))
        replayed.reports.push_back(unexplainedEnd(result));
    replayed.errors = std::move(result.errors);
    return replayed;
}

// A class whose initialiser failed stays unusable, and the heap may still be full.
bool spoilsClasses(std::string_view report)
{
    return containsAny(report, words(".<clinit>(", "java.lang.OutOfMemoryError"));
}

} // namespace

JvmSession::JvmSession(ReplayTarget target, SessionSetting setting)
    : m_target(std::move(target)),
      m_setting(std::move(setting)),
      m_program(readJvmProgram(m_target.runnable.program))
{
    requireDeviceWithJvm(m_target.runnable.device);
}

JvmSession::~JvmSession()
{
    if (m_server && m_setting.idle)
        m_setting.idle->keep(std::move(m_key), std::move(m_server));
}

// It names no harness, so that it can serve any of this library's.
Command JvmSession::commandForJvm(const std::stop_token& stop) const
{
    const Knobs& knobs = m_target.runnable.knobs;
    std::vector<std::string> options = harnessJvmOptions();
    append(options, {fmt::format("-Xss{}k", jvmStackKb), fmt::format("-Xmx{}m", jvmHeapMb(knobs)),
                     "-Djava.io.tmpdir=."});
    append(options, m_target.arguments);
    std::vector<Path> classPath = classPathOf(runnerPart(), stop);
    Command command;
    if (m_target.isBare) {
        classPath.push_back(jazzerAgentJar(stop));
        command = javaCommand(classPath, "assay.runner.ReplayServer", {}, options);
    } else {
        options.push_back("-javaagent:" + jazzerAgentJar(stop).string());
        append(classPath, m_program.library.whole());
        command =
            javaCommand(classPath, jazzerMainClass,
                        jazzerArguments(m_program, "ReplayServer", m_setting.withEdges), options);
    }
    command.environment.insert(m_target.environment.begin(), m_target.environment.end());
    command.workFolder = m_setting.workFolder;
    command.limits = {.memoryBytes = jvmMemoryLimit(knobs), .outputBytes = 2 * mebibyte};
    return command;
}

std::unique_ptr<ReplayServer> JvmSession::loadedServer(const std::stop_token& stop)
{
    const Device& device = m_target.runnable.device;
    if (m_key.empty()) {
        m_command = commandForJvm(stop);
        m_key = fmt::format("{} {} {} {}", device.sandboxed(),
                            m_program.libraryCache.filename().string(), m_command.arguments,
                            m_command.environment);
    }
    std::unique_ptr<ReplayServer> server = std::move(m_server);
    if (server && m_isLoaded)
        return server;
    if (!server && m_setting.idle)
        server = m_setting.idle->take(m_key);

    std::vector<Path> classPath = m_setting.firstClasses;
    append(classPath, m_program.classPath());
    auto answer = server ? server->load(m_program.harnessClass, classPath, stop) : std::nullopt;
    if (!answer) {
        server = std::make_unique<ReplayServer>(device, m_command);
        answer = server->load(m_program.harnessClass, classPath, stop);
    }
    if (!answer || answer->outcome != ServerAnswer::Outcome::Clean)
        throw whyHarnessDidNotStart(
            m_program, {m_command.arguments, answer ? answer->report : server->finish().errors});
    return server;
}

Replayed JvmSession::runJoined(std::span<const std::string_view> pieces,
                               const ReplayOptions& options, const std::stop_token& stop)
{
    std::unique_ptr<ReplayServer> server = loadedServer(stop); // a stop takes it along
    const auto started = std::chrono::steady_clock::now();
    auto answer = server->run(fmt::format("{}", fmt::join(pieces, "")), options.time,
                              m_setting.withEdges, stop);
    m_edges.clear();
    if (!answer)
        return replayedOfEnd(server->finish(), std::chrono::steady_clock::now() - started);

    const bool hung = answer->outcome == ServerAnswer::Outcome::Hung;
    m_isLoaded = !spoilsClasses(answer->report);
    m_edges = std::move(answer->edges);
    if (!hung)
        m_server = std::move(server);
    return {.ending = hung ? Ending::TimedOut : Ending::Exited,
            .code = answer->outcome == ServerAnswer::Outcome::Fault ? 1 : 0,
            .elapsed = answer->time,
            .reports = parseReports(answer->report),
            .errors = std::move(answer->report),
            .allocatedBytes = answer->allocatedBytes};
}

} // namespace assay
