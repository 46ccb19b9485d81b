#include "app/mcp/journal.h"

#include "model/message/error.h"
#include "model/message/texts/tool_server.def"

#include <iostream>

namespace assay::mcp {

Journal::Journal(JournalSettings settings, const std::string& model)
    : m_settings(std::move(settings)),
      m_session{{"format", "assay-mcp-session"},
                {"version", 1},
                {"model", model},
                {"calls", Json::array()}}
{
    if (!m_settings.logFile.empty()) {
        m_log.open(m_settings.logFile, std::ios::app);
        if (!m_log)
            throw Error(ErrorKind::BadInput, text::mcpLogUnwritable(m_settings.logFile));
    }
    saveSession();
}

void Journal::log(LogLevel level, std::string_view event, const Json& details)
{
    if (level < m_settings.level || (m_settings.quiet && !m_log.is_open()))
        return;
    const auto now = std::chrono::system_clock::now();
    Json line{{"time", std::chrono::system_clock::to_time_t(now)},
              {"level", wordFor(level)},
              {"event", event}};
    line.update(details);
    const std::scoped_lock lock(m_mutex);
    std::ostream& stream = m_log.is_open() ? m_log : std::cerr;
    stream << line.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n' << std::flush;
}

void Journal::record(std::string_view tool, const Json& arguments, const Json& result)
{
    if (m_settings.sessionFile.empty())
        return;
    try {
        const std::scoped_lock lock(m_mutex);
        m_session["calls"].push_back(
            {{"tool", tool}, {"arguments", arguments}, {"result", result}});
        saveSession();
    } catch (const Error& error) {
        log(LogLevel::Failure, "not_recorded", {{"why", error.what()}});
    }
}

// After each call, since a client may end its server with a signal.
void Journal::saveSession()
{
    if (!m_settings.sessionFile.empty())
        writeFile(m_settings.sessionFile, jsonText(m_session));
}

} // namespace assay::mcp
