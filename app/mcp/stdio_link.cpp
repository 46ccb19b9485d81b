#include "app/mcp/stdio_link.h"

#include "app/cli/output/terminal.h"
#include "model/format/json/shallow_json.h"

#include <poll.h>
#include <unistd.h>

namespace assay::mcp {

std::optional<Json> StdioLink::receive(const std::stop_token& stop)
{
    while (const std::optional<std::string> line = nextLine(stop)) {
        if (line->size() > longestMessage)
            return Json(Json::value_t::discarded);
        if (line->find_first_not_of(" \t\r") != std::string::npos)
            return parseShallow(*line, deepestMessage);
    }
    return std::nullopt;
}

void StdioLink::send(const Json& message)
{
    const std::string line = message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    const std::scoped_lock lock(m_sending);
    cli::write(stdout, line);
}

// Of a line that is too long it keeps only enough to show that.
std::optional<std::string> StdioLink::nextLine(const std::stop_token& stop)
{
    constexpr int millisecondsBetweenLooks = 100;
    std::array<char, 65536> block{};
    for (std::size_t searched = 0; !stop.stop_requested();) {
        if (const std::size_t end = m_unread.find('\n', searched); end != std::string::npos) {
            std::string line = m_unread.substr(0, end);
            m_unread.erase(0, end + 1);
            return line;
        }
        m_unread.resize(std::min(m_unread.size(), longestMessage + 1));
        searched = m_unread.size();
        pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&input, 1, millisecondsBetweenLooks) <= 0)
            continue;
        const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
        if (count > 0)
            m_unread.append(block.data(), static_cast<std::size_t>(count));
        else if (count == 0 || (errno != EINTR && errno != EAGAIN))
            return m_unread.empty() ? std::nullopt : std::optional(std::exchange(m_unread, {}));
    }
    return std::nullopt;
}

} // namespace assay::mcp
