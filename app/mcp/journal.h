// The server's log, and its record of a session. Neither ever goes to standard output.
#pragma once

#include "model/file/files.h"
#include "model/format/json/json_text.h"
#include "model/spelling.h"

#include <fstream>
#include <mutex>

namespace assay::mcp {

enum class LogLevel { Debug, Info, Warning, Failure };
constexpr auto wordsOf(LogLevel)
{
    return words("debug", "info", "warning", "error");
}

struct JournalSettings {
    Path logFile; // empty: standard error
    LogLevel level = LogLevel::Info;
    bool quiet = false;
    Path sessionFile; // may be empty
};

// Several threads may use it at once.
class Journal {
public:
    // Throws Error if a file cannot be written.
    Journal(JournalSettings settings, const std::string& model);

    void log(LogLevel level, std::string_view event, const Json& details);
    void record(std::string_view tool, const Json& arguments, const Json& result);

private:
    void saveSession();

    JournalSettings m_settings;
    std::mutex m_mutex;
    std::ofstream m_log;
    Json m_session;
};

} // namespace assay::mcp
