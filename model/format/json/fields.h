// One description of a type serves both to read it and to write it, so the two cannot drift apart.
// A type that is stored as an object has a `mapFields(Fields&, T&)`; any other specialises Form.
#pragma once

#include "model/format/json/json_node.h"
#include "model/format/json/json_text.h"
#include "model/spelling.h"

#include <limits>
#include <map>

namespace assay {

template <class T>
struct Form;

template <class T>
T fromJson(const JsonNode& node)
{
    return Form<T>::read(node);
}

template <class T>
Json toJson(const T& value)
{
    return Form<T>::write(value);
}

// The members of one object, which is being either read or written.
class Fields {
public:
    explicit Fields(JsonNode source);
    explicit Fields(Json& destination);

    // Null while writing.
    const JsonNode* source() const { return m_source ? &*m_source : nullptr; }

    template <class T>
    void required(std::string_view key, T& value)
    {
        if (m_source)
            value = fromJson<T>(takeRequired(key));
        else
            put(key, toJson(value));
    }

    // Always written. If a file leaves it out, the value stays as it is.
    template <class T>
    void shown(std::string_view key, T& value)
    {
        if (!m_source)
            put(key, toJson(value));
        else if (const auto node = take(key))
            value = fromJson<T>(*node);
    }

    // Left out while it has its usual value.
    template <class T>
    void optional(std::string_view key, T& value, const std::type_identity_t<T>& usual = T{})
    {
        if (m_source)
            value = usual;
        if (m_source || !(value == usual))
            shown(key, value);
    }

    // Written for other readers, and worked out afresh by us.
    void derived(std::string_view key, Json value);

    // A key that says something just by being there: `"out": true`.
    void marker(std::string_view key);

    // Makes `variant` hold the alternative whose tag is a key of the object, and gives that tag.
    template <class... Kinds>
    std::string_view choose(std::variant<Kinds...>& variant,
                            const std::array<std::string_view, sizeof...(Kinds)>& tags)
    {
        if (m_source) {
            std::size_t remaining = indexOfTag(tags);
            ((remaining-- == 0 ? void(variant = Kinds{}) : void()), ...);
        }
        return tags.at(variant.index());
    }

    std::optional<JsonNode> take(std::string_view key);
    JsonNode takeRequired(std::string_view key);

    // The members that nothing has asked for.
    std::vector<std::pair<std::string, JsonNode>> unread() const;
    void refuseUnread() const;

private:
    void put(std::string_view key, Json value);
    std::size_t indexOfTag(std::span<const std::string_view> tags) const;

    std::optional<JsonNode> m_source;
    Json* m_destination = nullptr;
    std::vector<std::string_view> m_asked;
};

template <class T>
struct ObjectForm {
    static T read(const JsonNode& node)
    {
        T value{};
        Fields fields(node);
        mapFields(fields, value);
        fields.refuseUnread();
        return value;
    }

    static Json write(const T& value)
    {
        Json json;
        Fields fields(json);
        mapFields(fields, const_cast<T&>(value)); // Fields that are writing change nothing
        return json;
    }
};

template <class T>
struct Form : ObjectForm<T> {};

template <class T>
    requires std::is_arithmetic_v<T> || std::same_as<T, std::string>
struct Form<T> {
    static T read(const JsonNode& node)
    {
        using Limits = std::numeric_limits<T>;
        if constexpr (std::same_as<T, std::string>)
            return node.text();
        else if constexpr (std::same_as<T, bool>)
            return node.flag();
        else if constexpr (std::floating_point<T>)
            return node.number();
        else if constexpr (std::unsigned_integral<T> && sizeof(T) == sizeof(std::uint64_t))
            return node.count();
        else
            return static_cast<T>(node.integer(Limits::min(), Limits::max()));
    }

    static Json write(const T& value) { return value; }
};

template <class Enum>
    requires std::is_enum_v<Enum>
struct Form<Enum> {
    static Enum read(const JsonNode& node)
    {
        return static_cast<Enum>(node.wordAmong(wordsOf(Enum{})));
    }
    static Json write(Enum value) { return wordFor(value); }
};

template <class Enum>
struct Form<Lenient<Enum>> {
    static Lenient<Enum> read(const JsonNode& node) { return Lenient<Enum>::parse(node.text()); }
    static Json write(const Lenient<Enum>& value) { return value.word(); }
};

template <class T>
struct Form<std::optional<T>> {
    static std::optional<T> read(const JsonNode& node) { return fromJson<T>(node); }
    static Json write(const std::optional<T>& value) { return value ? toJson(*value) : Json(); }
};

template <class T>
struct Form<std::vector<T>> {
    static std::vector<T> read(const JsonNode& node)
    {
        std::vector<T> values;
        for (const JsonNode& item : node.items())
            values.push_back(fromJson<T>(item));
        return values;
    }

    static Json write(const std::vector<T>& values)
    {
        Json json = Json::array();
        for (const T& value : values)
            json.push_back(toJson(value));
        return json;
    }
};

template <class T>
struct Form<std::map<std::string, T>> {
    static std::map<std::string, T> read(const JsonNode& node)
    {
        std::map<std::string, T> values;
        for (const auto& [key, member] : node.members())
            values.emplace(key, fromJson<T>(member));
        return values;
    }

    static Json write(const std::map<std::string, T>& values)
    {
        // Json's own insertion searches all the keys so far.
        Json::object_t object;
        object.reserve(values.size());
        for (const auto& [key, value] : values)
            object.emplace_back(key, toJson(value));
        return object;
    }
};

} // namespace assay
