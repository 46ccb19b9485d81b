#include "backends/process/capture.h"

#include <array>
#include <cerrno>

namespace assay {
namespace {

constexpr std::size_t chunkBytes = 65536;

void keepLast(std::string& text, std::size_t count)
{
    if (text.size() > count)
        text.erase(0, text.size() - count);
}

} // namespace

Capture::Capture(Descriptor& source, std::size_t limit, LineSink onLine)
    : m_source(source), m_limit(limit), m_onLine(std::move(onLine))
{
}

bool Capture::readSome()
{
    if (!m_source.isOpen())
        return false;
    std::array<char, chunkBytes> chunk;
    const ssize_t size = read(m_source.number(), chunk.data(), chunk.size());
    if (size <= 0) {
        if (size == 0 || errno != EAGAIN)
            m_source.close();
        return false;
    }
    const std::string_view bytes(chunk.data(), static_cast<std::size_t>(size));
    store(bytes);
    if (m_onLine)
        announceLines(bytes);
    return true;
}

std::string Capture::finish()
{
    while (readSome()) {
    }
    if (!m_line.empty())
        m_onLine(m_line);
    keepLast(m_end, m_limit - m_start.size());
    return std::move(m_start) + m_end;
}

void Capture::store(std::string_view bytes)
{
    const std::string_view start = bytes.substr(0, m_limit / 2 - m_start.size());
    m_start += start;
    m_end += bytes.substr(start.size());
    if (m_end.size() > m_limit)
        keepLast(m_end, m_limit - m_start.size());
}

void Capture::announceLines(std::string_view bytes)
{
    for (const char byte : bytes) {
        if (byte == '\n')
            m_onLine(std::exchange(m_line, {}));
        else if (m_line.size() < chunkBytes)
            m_line += byte;
    }
}

} // namespace assay
