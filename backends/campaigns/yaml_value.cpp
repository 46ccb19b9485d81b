#include "backends/campaigns/yaml_value.h"

#include "model/message/texts/campaign_file.def"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

constexpr int deepestMerge = 8;

std::optional<double> numberIn(const YAML::Node& node)
{
    std::string digits = node.IsScalar() ? node.Scalar() : "";
    std::erase(digits, '_');
    double number = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, problem] = std::from_chars(digits.data(), last, number);
    return problem == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

// A lone carriage return ends a line in YAML, though not in yaml-cpp.
std::string withLineFeeds(std::string text)
{
    if (text.find('\n') == std::string::npos)
        std::ranges::replace(text, '\r', '\n');
    return text;
}

} // namespace

YamlValue::YamlValue(const YAML::Node& node, std::string key, int line, YamlReading& reading)
    : m_node(node), m_key(std::move(key)), m_line(line), m_reading(&reading)
{
}

YamlValue YamlValue::parse(std::string_view text, YamlReading& reading)
{
    try {
        const std::vector<YAML::Node> documents = YAML::LoadAll(withLineFeeds(std::string(text)));
        if (documents.size() > 1 && !documents[1].IsNull())
            reading.mistakes.push_back({documents[1].Mark().line + 1, text::yamlSecondDocument()});
        return {documents.empty() ? YAML::Node() : documents.front(), "", 1, reading};
    } catch (const YAML::Exception& problem) {
        reading.mistakes.push_back({problem.mark.line + 1, text::yamlMalformed(problem.msg)});
        return {YAML::Node(), "", 1, reading};
    }
}

std::optional<int> YamlValue::lineOfKey(std::string_view key) const
{
    const YAML::Node member = isMapping() ? m_node[std::string(key)] : YAML::Node();
    return member.IsDefined() && member.IsScalar() ? std::optional(member.Mark().line + 1)
                                                   : std::nullopt;
}

void YamlValue::fail(const Message& what) const
{
    m_reading->mistakes.push_back({m_line, what});
}

void YamlValue::passOver(const Message& why) const
{
    remark(text::yamlKeyHasNoEffect(m_key, m_line, why));
}

bool YamlValue::mayVisit() const
{
    if (m_reading->valuesLeft == 0)
        fail(text::yamlTooManyValues(YamlReading().valuesLeft));
    m_reading->valuesLeft = std::max(m_reading->valuesLeft - 1, -1);
    return m_reading->valuesLeft >= 0;
}

std::string YamlValue::text() const
{
    if (m_node.IsScalar())
        return m_node.Scalar();
    fail(text::yamlWantsText(m_key));
    return {};
}

std::string YamlValue::path() const
{
    const std::string typed = text();
    if (typed.empty())
        return {};
    const char* home = std::getenv("HOME");
    const bool isInHome = typed.starts_with("~/") && home != nullptr;
    const Path path = absolutePath(isInHome ? Path(home) / typed.substr(2) : folder() / typed);
    m_reading->pathLines.emplace(path, m_line);
    return path;
}

double YamlValue::number(double lowest, double highest) const
{
    const auto found = numberIn(m_node);
    if (found && *found >= lowest && *found <= highest)
        return *found;
    fail(text::yamlWantsNumber(m_key, fmt::format("{}", lowest), fmt::format("{}", highest)));
    return lowest;
}

int YamlValue::whole(int lowest, int highest) const
{
    const auto found = numberIn(m_node);
    if (found && *found >= lowest && *found <= highest && *found == std::floor(*found))
        return static_cast<int>(*found);
    fail(text::yamlWantsWholeNumber(m_key, lowest, highest));
    return lowest;
}

std::size_t YamlValue::wordAmong(std::span<const std::string_view> words) const
{
    const auto found = std::ranges::find(words, m_node.IsScalar() ? m_node.Scalar() : "");
    if (found != words.end())
        return static_cast<std::size_t>(found - words.begin());
    fail(text::yamlWantsWord(m_key, fmt::format("{}", fmt::join(words, ", "))));
    return 0;
}

std::vector<YamlValue> YamlValue::items() const
{
    std::vector<YamlValue> items;
    if (!m_node.IsSequence()) {
        if (!m_node.IsNull())
            items.push_back(*this);
        return items;
    }
    for (const YAML::Node& item : m_node) {
        if (!mayVisit())
            break;
        items.push_back({item, m_key, item.Mark().line + 1, *m_reading});
    }
    return items;
}

std::vector<std::string> YamlValue::texts() const
{
    std::vector<std::string> texts;
    std::ranges::transform(items(), std::back_inserter(texts), &YamlValue::text);
    return texts;
}

std::vector<std::string> YamlValue::paths() const
{
    std::vector<std::string> paths;
    std::ranges::transform(items(), std::back_inserter(paths), &YamlValue::path);
    return paths;
}

std::vector<YamlValue> YamlValue::members() const
{
    return membersWithin(deepestMerge);
}

// `<<: *other` brings in those members of another mapping that this one lacks.
std::vector<YamlValue> YamlValue::membersWithin(int merges) const
{
    std::vector<YamlValue> members;
    if (!isMapping()) {
        if (!m_node.IsNull())
            fail(m_key.empty() ? text::yamlNotACampaign() : text::yamlWantsKeys(m_key));
        return members;
    }
    std::set<std::string> seen;
    std::vector<YamlValue> merged;
    for (const auto& pair : m_node) {
        if (!mayVisit())
            break;
        const YamlValue member(pair.second, pair.first.Scalar(), pair.first.Mark().line + 1,
                               *m_reading);
        if (!seen.insert(member.key()).second)
            member.fail(text::yamlKeyTwice(member.key()));
        else if (member.key() == "<<" && merges > 0)
            merged = member.items();
        else
            members.push_back(member);
    }
    for (const YamlValue& other : merged) {
        for (const YamlValue& member : other.membersWithin(merges - 1)) {
            if (seen.insert(member.key()).second)
                members.push_back(member);
        }
    }
    return members;
}

void YamlValue::read(const std::vector<YamlKey>& keys) const
{
    const std::vector<YamlValue> all = members();
    std::vector<std::string_view> known;
    for (const YamlKey& key : keys) {
        known.push_back(key.name);
        if (const auto found = std::ranges::find(all, key.name, &YamlValue::key);
            found != all.end())
            key.read(*found);
    }
    for (const YamlValue& member : all) {
        if (std::ranges::count(known, member.key()) == 0)
            member.fail(
                text::yamlUnknownKey(member.key(), fmt::format("{}", fmt::join(known, ", "))));
    }
}

} // namespace assay
