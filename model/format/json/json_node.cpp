#include "model/format/json/json_node.h"

#include "model/format/json/json_scan.h"
#include "model/format/json/stray_bytes.h"
#include "model/format/plan_file.h"
#include "model/message/texts/formats.def"

#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace assay {
namespace {

Message describe(const nlohmann::json& json)
{
    constexpr std::size_t longest = 60;
    if (json.is_structured())
        return json.is_object() ? text::jsonAnObject() : text::jsonAList();
    const std::string shown = json.dump();
    return shown.size() > longest ? text::jsonAString() : verbatim(shown);
}

// Some programs write 4096.0 for 4096, and JSON makes no difference between them.
bool isWhole(double number)
{
    constexpr double largestExact = 0x1p53;
    return std::abs(number) <= largestExact && std::trunc(number) == number;
}

template <class Integer>
std::optional<Integer> wholeNumberIn(const nlohmann::json& json, Integer min, Integer max)
{
    const auto ifInRange = [&](auto value) {
        const bool inRange = std::cmp_greater_equal(value, min) && std::cmp_less_equal(value, max);
        return inRange ? std::optional(static_cast<Integer>(value)) : std::nullopt;
    };
    if (json.is_number_unsigned())
        return ifInRange(json.get<std::uint64_t>());
    if (json.is_number_integer() || (json.is_number_float() && isWhole(json.get<double>())))
        return ifInRange(json.get<std::int64_t>());
    return std::nullopt;
}

} // namespace

JsonDocument::JsonDocument(std::string_view json, std::string origin)
    : m_text(json), m_origin(std::move(origin))
{
    checkJsonText(m_text, m_origin);
    m_root = nlohmann::json::parse(m_text);
}

JsonNode JsonDocument::root() const
{
    return {*this, m_root, ""};
}

std::string JsonNode::text() const
{
    if (!m_json->is_string())
        failExpecting(text::jsonAString());
    return restoreStrayBytes(m_json->get_ref<const std::string&>());
}

bool JsonNode::flag() const
{
    if (!m_json->is_boolean())
        failExpecting(text::jsonAFlag());
    return m_json->get<bool>();
}

double JsonNode::number() const
{
    if (!m_json->is_number())
        failExpecting(text::jsonANumber());
    return m_json->get<double>();
}

std::int64_t JsonNode::integer(std::int64_t min, std::int64_t max) const
{
    const auto value = wholeNumberIn(*m_json, min, max);
    if (!value)
        failExpecting(text::jsonAnInteger(min, max));
    return *value;
}

std::uint64_t JsonNode::count() const
{
    const auto value = wholeNumberIn<std::uint64_t>(*m_json, 0, UINT64_MAX);
    if (!value)
        failExpecting(text::jsonACount());
    return *value;
}

std::size_t JsonNode::wordAmong(std::span<const std::string_view> words) const
{
    const auto found = m_json->is_string() ? std::ranges::find(words, text()) : words.end();
    if (found == words.end())
        failExpecting(text::jsonOneOf(quotedList(words)));
    return static_cast<std::size_t>(found - words.begin());
}

std::vector<JsonNode> JsonNode::items() const
{
    if (!m_json->is_array())
        failExpecting(text::jsonAList());
    std::vector<JsonNode> nodes;
    nodes.reserve(m_json->size());
    for (const nlohmann::json& item : *m_json)
        nodes.push_back({*m_document, item, childPointer(m_pointer, std::to_string(nodes.size()))});
    return nodes;
}

std::vector<std::pair<std::string, JsonNode>> JsonNode::members() const
{
    std::vector<std::pair<std::string, JsonNode>> nodes;
    for (const auto& [key, value] : object()) {
        nodes.emplace_back(restoreStrayBytes(key),
                           JsonNode(*m_document, value, childPointer(m_pointer, key)));
    }
    return nodes;
}

std::optional<JsonNode> JsonNode::member(std::string_view key) const
{
    const auto found = object().find(key);
    if (found == object().end() || found->second.is_null())
        return std::nullopt;
    return JsonNode(*m_document, found->second, childPointer(m_pointer, key));
}

const nlohmann::json::object_t& JsonNode::object() const
{
    if (!m_json->is_object())
        failExpecting(text::jsonAnObject());
    return m_json->get_ref<const nlohmann::json::object_t&>();
}

void JsonNode::fail(const Message& problem) const
{
    const int line = lineOfValue(m_document->m_text, m_pointer);
    const std::string& origin = m_document->m_origin;
    throw FormatError(m_pointer.empty() ? text::jsonAtLine(origin, line, problem)
                                        : text::jsonAtKey(origin, line, m_pointer, problem),
                      line);
}

void JsonNode::failExpecting(const Message& expected) const
{
    fail(text::jsonUnexpected(describe(*m_json), expected));
}

std::string quotedList(std::span<const std::string_view> words)
{
    return fmt::format("\"{}\"", fmt::join(words, "\", \""));
}

} // namespace assay
