#include "model/format/json/fields.h"

#include "model/message/texts/formats.def"

namespace assay {

Fields::Fields(JsonNode source) : m_source(std::move(source))
{
    if (!m_source->json().is_object())
        m_source->failExpecting(text::jsonAnObject());
}

Fields::Fields(Json& destination) : m_destination(&destination)
{
    // An ordered object copies all that it holds whenever it grows.
    constexpr std::size_t usualKeys = 16;
    destination = Json::object();
    destination.get_ref<Json::object_t&>().reserve(usualKeys);
}

void Fields::derived(std::string_view key, Json value)
{
    if (m_source)
        take(key);
    else
        put(key, std::move(value));
}

void Fields::marker(std::string_view key)
{
    bool present = true;
    required(key, present);
    if (!present)
        takeRequired(key).failExpecting(verbatim("true"));
}

std::optional<JsonNode> Fields::take(std::string_view key)
{
    m_asked.push_back(key);
    return m_source->member(key);
}

JsonNode Fields::takeRequired(std::string_view key)
{
    auto node = take(key);
    if (!node)
        m_source->fail(text::jsonMissingKey(key));
    return std::move(*node);
}

std::vector<std::pair<std::string, JsonNode>> Fields::unread() const
{
    auto members = m_source->members();
    std::erase_if(members, [&](const auto& member) {
        return std::ranges::find(m_asked, member.first) != m_asked.end();
    });
    return members;
}

void Fields::refuseUnread() const
{
    if (const auto members = unread(); !members.empty())
        members.front().second.fail(
            text::jsonUnknownKey(members.front().first, quotedList(m_asked)));
}

void Fields::put(std::string_view key, Json value)
{
    m_destination->get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

std::size_t Fields::indexOfTag(std::span<const std::string_view> tags) const
{
    const auto isPresent = [&](std::string_view tag) { return m_source->json().contains(tag); };
    if (std::ranges::count_if(tags, isPresent) != 1)
        m_source->fail(text::jsonNeedsOneKey(quotedList(tags)));
    return static_cast<std::size_t>(std::ranges::find_if(tags, isPresent) - tags.begin());
}

} // namespace assay
