// The stdio transport: one JSON message a line.
#pragma once

#include "model/file/files.h"
#include "model/format/json/json_text.h"

#include <mutex>
#include <optional>
#include <stop_token>

namespace assay::mcp {

inline constexpr std::size_t longestMessage = 32 * mebibyte;
inline constexpr int deepestMessage = 160;

class StdioLink {
public:
    // None at the end of the input, or once stopped. A line that is not JSON, or is past the limits
    // above, gives a value that is_discarded().
    std::optional<Json> receive(const std::stop_token& stop);

    void send(const Json& message); // from any thread

private:
    std::optional<std::string> nextLine(const std::stop_token& stop);

    std::string m_unread;
    std::mutex m_sending;
};

} // namespace assay::mcp
