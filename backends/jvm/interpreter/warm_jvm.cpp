#include "backends/jvm/interpreter/warm_jvm.h"

#include "backends/jvm/java_tools.h"
#include "engine/jvm/jvm_limits.h"
#include "model/message/texts/java_emit.def"

#include <fmt/format.h>

namespace assay::java {
namespace {

// The JVM's own watchdog ends a hang. This is for one that is frozen or starved.
constexpr Seconds jvmPatience{300};
constexpr std::size_t replyHeadBytes = 4;

std::optional<std::string> replyFrom(Conversation& conversation, Seconds patience,
                                     const std::stop_token& stop)
{
    const std::optional<std::string> head = conversation.receive(replyHeadBytes, patience, stop);
    if (!head)
        return std::nullopt;
    return conversation.receive(static_cast<std::uint32_t>(WireReader(*head).number()), jvmPatience,
                                stop);
}

Report reportOfEnding(const RunResult& result)
{
    if (std::optional<Report> report = reportIn(result.errors))
        return std::move(*report);
    if (result.ending == Ending::Exited)
        return {.kind = "fuzz-target-exited", .text = result.errors};
    if (result.ending == Ending::OutOfMemory)
        return {.kind = "out-of-memory", .harm = Harm::Exhaustion};
    return {.kind = fmt::format("signal-{}", result.code), .text = result.errors};
}

} // namespace

struct WarmJvms::WarmJvm {
    explicit WarmJvm(const Path& parent) : folder(parent) {}

    ScratchFolder folder;
    std::unique_ptr<Conversation> conversation;
    std::size_t edgeCount = 0;
    std::vector<std::string> inputs; // that it holds
};

std::optional<Report> reportIn(std::string_view text)
{
    std::vector<Report> reports = parseReports(text);
    return reports.empty() ? std::nullopt : std::optional(std::move(reports.front()));
}

WarmJvms::WarmJvms(LibraryClassPath library, const Knobs& knobs, Path folder,
                   std::shared_ptr<Device> device, const std::stop_token& stop)
    : m_library(std::move(library)),
      // The JVM logs to standard output, and would compile each handle anew after a few calls.
      m_command(javaCommand(
          classPathOf(JavaPart{"interpreter", {Jar::Asm, Jar::AsmTree}}, stop),
          "assay.interpreter.Server", {},
          {fmt::format("-Xmx{}m", jvmHeapMb(knobs)), fmt::format("-Xss{}k", jvmStackKb),
           "-XX:-OmitStackTraceInFastThrow", "-XX:+ErrorFileToStderr", "-XX:-CreateCoredumpOnCrash",
           "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Djava.io.tmpdir=.",
           "-Djava.awt.headless=true", "-Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1"})),
      m_folder(std::move(folder)),
      m_device(std::move(device))
{
    m_edgeCount = m_idle.emplace_back(start(stop))->edgeCount;
}

WarmJvms::~WarmJvms() = default;

std::unique_ptr<WarmJvms::WarmJvm> WarmJvms::start(const std::stop_token& stop) const
{
    auto jvm = std::make_unique<WarmJvm>(m_folder);
    Command command = m_command;
    command.workFolder = jvm->folder.path();
    jvm->conversation = m_device->start(command);
    jvm->conversation->send(
        WireWriter().texts(m_library.underTest).texts(m_library.dependencies).bytes(), jvmPatience);
    const std::optional<std::string> greeting = replyFrom(*jvm->conversation, jvmPatience, stop);
    if (!greeting)
        throw Error(ErrorKind::CannotRun, text::javaInterpreterDidNotStart(),
                    {command.arguments, jvm->conversation->finish().errors});
    jvm->edgeCount = static_cast<std::size_t>(WireReader(*greeting).number());
    return jvm;
}

// The one that was used last, whose code is the likeliest to be compiled.
std::unique_ptr<WarmJvms::WarmJvm> WarmJvms::take(const std::stop_token& stop)
{
    if (const std::scoped_lock lock(m_mutex); !m_idle.empty()) {
        std::unique_ptr<WarmJvm> jvm = std::move(m_idle.back());
        m_idle.pop_back();
        return jvm;
    }
    return start(stop);
}

JvmAnswer WarmJvms::ask(std::span<const std::string> inputs, const WireWriter& request,
                        Seconds time, const std::stop_token& stop)
{
    std::unique_ptr<WarmJvm> jvm = take(stop);
    WireWriter head;
    if (std::ranges::equal(inputs, jvm->inputs)) {
        head.number(0);
    } else {
        head.number(1).texts(inputs);
        jvm->inputs.assign(inputs.begin(), inputs.end());
    }
    jvm->conversation->send(head.bytes() + request.bytes(), jvmPatience);
    std::optional<std::string> reply = replyFrom(*jvm->conversation, time + jvmPatience, stop);
    if (!reply) {
        JvmDeath death{reportOfEnding(jvm->conversation->finish())};
        WireReader progress(readBytes(jvm->folder / "progress"));
        death.run = static_cast<std::uint32_t>(progress.number());
        death.step = static_cast<std::uint32_t>(progress.number());
        death.report.input = progress.text();
        return death;
    }

    const bool endsInOne = reply->ends_with('\1');
    WireReader reader(std::move(*reply));
    const std::string unlinked = reader.text();
    if (const bool isSpoilt = unlinked.empty() && endsInOne; !isSpoilt) {
        const std::scoped_lock lock(m_mutex);
        m_idle.push_back(std::move(jvm));
    }
    if (!unlinked.empty())
        throw EmitRefused(text::javaInterpreterCannotLink(unlinked), {});
    return reader;
}

} // namespace assay::java
