#include "model/format/json/json_scan.h"

#include "model/format/plan_file.h"
#include "model/message/texts/formats.def"

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

namespace assay {
namespace {

// "[json.exception.parse_error.101] parse error at line 1, column 2: syntax error while parsing
// value - invalid literal; last read: 'x'" gives "invalid literal".
std::string causeIn(std::string_view report)
{
    constexpr std::size_t longest = 120;
    const std::string_view lead = report.find(" - ") != std::string_view::npos ? " - " : "] ";
    report.remove_prefix(report.find(lead) + lead.size());
    return std::string(report.substr(0, std::min(report.find("; last read"), longest)));
}

// Stops at the first defect, or at the wanted value.
class Scan final : public nlohmann::json::json_sax_t {
public:
    Scan(std::string_view json, std::optional<std::string> wanted)
        : m_json(json), m_stream(std::string(json)), m_wanted(std::move(wanted))
    {
        nlohmann::json::sax_parse(m_stream, this);
    }

    const std::optional<Message>& defect() const { return m_defect; }

    int line()
    {
        const auto offset = m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        const std::string_view read = m_json.substr(0, static_cast<std::size_t>(offset));
        // A number is known to have ended only once the next character has been read.
        const std::string_view upToToken = read.substr(0, read.find_last_not_of(" \t\r\n"));
        return 1 + static_cast<int>(std::ranges::count(upToToken, '\n'));
    }

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override
    {
        return value();
    }
    bool string(string_t& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        const auto [stored, isNew] = m_open.back().keys.insert(name);
        m_open.back().key = *stored;
        return isNew || fail(text::jsonRepeatedKey(name));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& problem) override
    {
        const bool atEnd = position > m_json.find_last_not_of(" \t\r\n") + 1;
        return fail(atEnd ? text::jsonCutShort() : text::jsonMalformed(causeIn(problem.what())));
    }

private:
    struct Container {
        std::set<std::string> keys;
        std::string key;
        std::size_t values = 0;
    };

    std::string pointer() const
    {
        std::string path;
        for (const Container& each : m_open)
            path =
                childPointer(path, each.keys.empty() ? std::to_string(each.values - 1) : each.key);
        return path;
    }

    bool value()
    {
        if (!m_open.empty())
            ++m_open.back().values;
        return !m_wanted || pointer() != *m_wanted;
    }

    bool open()
    {
        if (!value())
            return false;
        m_open.emplace_back();
        return m_open.size() <= maxJsonDepth || fail(text::jsonTooDeep(maxJsonDepth));
    }

    bool close()
    {
        m_open.pop_back();
        return true;
    }

    bool fail(Message defect)
    {
        m_defect = std::move(defect);
        return false;
    }

    std::string_view m_json;
    std::istringstream m_stream;
    std::optional<std::string> m_wanted;
    std::vector<Container> m_open;
    std::optional<Message> m_defect;
};

} // namespace

void checkJsonText(std::string_view json, const std::string& origin)
{
    if (json.find_first_not_of(" \t\r\n") == std::string_view::npos)
        throw FormatError(text::jsonEmpty(origin), 1);
    Scan scan(json, std::nullopt);
    if (scan.defect())
        throw FormatError(text::jsonAtLine(origin, scan.line(), *scan.defect()), scan.line());
}

int lineOfValue(std::string_view json, const std::string& pointer)
{
    return Scan(json, pointer).line();
}

std::string childPointer(const std::string& parent, std::string_view key)
{
    std::string pointer = parent + "/";
    for (const char letter : key) {
        if (letter == '~' || letter == '/')
            pointer += letter == '~' ? "~0" : "~1";
        else
            pointer += letter;
    }
    return pointer;
}

} // namespace assay
