#include "backends/process/piped_program.h"

#include "backends/process/process.h"
#include "backends/process/stop_signal.h"
#include "model/message/error.h"

#include <array>
#include <cerrno>
#include <poll.h>

namespace assay {
namespace {

constexpr int limitCheckMilliseconds = 50;
constexpr std::size_t readBytesAtOnce = 65536;

} // namespace

PipedProgram::PipedProgram(Command command, std::unique_ptr<ScratchFolder> ownFolder)
    : m_command(std::move(command)),
      m_ownFolder(std::move(ownFolder)),
      m_child(programOf(m_command), m_command, {.isFed = true}),
      m_errors(m_child.errors(), m_command.limits.outputBytes, m_command.onErrorLine)
{
}

bool PipedProgram::send(std::string_view bytes, Seconds patience)
{
    Clock::time_point moved = Clock::now();
    while (m_child.input().isOpen()) {
        const std::size_t written = m_child.feed(bytes);
        bytes.remove_prefix(written);
        if (bytes.empty())
            return true;
        if (written > 0)
            moved = Clock::now();
        if (!await(m_child.input().number(), POLLOUT, -1, patience - (Clock::now() - moved)))
            break;
    }
    return false;
}

std::optional<std::string> PipedProgram::receive(std::size_t count, Seconds patience,
                                                 const std::stop_token& stop)
{
    if (m_received.size() < count) {
        const StopSignal stopSignal(stop);
        const Clock::time_point asked = Clock::now();
        for (bool goesOn = true; goesOn && m_received.size() < count;) {
            if (stop.stop_requested())
                throw Cancelled();
            goesOn = await(m_child.output().number(), POLLIN, stopSignal.descriptor(),
                           patience - (Clock::now() - asked));
            goesOn = readOutput() && goesOn;
        }
    }
    if (m_received.size() < count)
        return std::nullopt;
    std::string bytes = m_received.substr(0, count);
    m_received.erase(0, count);
    return bytes;
}

RunResult PipedProgram::finish()
{
    m_child.kill();
    RunResult result = resultOf(m_child.awaitReport(), m_command);
    result.ending = m_broken.value_or(result.ending);
    result.errors = m_errors.finish();
    result.elapsed = Clock::now() - m_started;
    return result;
}

bool PipedProgram::await(int descriptor, short event, int stopSignal, Seconds left)
{
    std::array<pollfd, 3> watched{
        {{descriptor, event, 0}, {m_errors.descriptor(), POLLIN, 0}, {stopSignal, POLLIN, 0}}};
    poll(watched.data(), watched.size(), limitCheckMilliseconds);
    if (watched[1].revents != 0)
        m_errors.readSome();
    if (watched[0].revents != 0)
        return true;
    const std::optional<std::size_t> mostMemory = m_command.limits.memoryBytes;
    if (left < Seconds::zero())
        m_broken = Ending::TimedOut;
    else if (mostMemory && m_child.residentBytes() > *mostMemory)
        m_broken = Ending::OutOfMemory;
    return !m_broken;
}

bool PipedProgram::readOutput()
{
    std::array<char, readBytesAtOnce> chunk;
    const ssize_t size = read(m_child.output().number(), chunk.data(), chunk.size());
    if (size > 0)
        m_received.append(chunk.data(), static_cast<std::size_t>(size));
    return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

} // namespace assay
