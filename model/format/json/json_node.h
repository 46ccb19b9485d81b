// Checked reading of JSON. Each value knows where it came from, so that one of the wrong kind is
// reported with its file, line and key.
#pragma once

#include "model/message/message.h"

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>

namespace assay {

class JsonNode;

// It refers to the text, and its nodes refer to it.
class JsonDocument {
public:
    // `origin` names the text in messages. Throws FormatError.
    JsonDocument(std::string_view json, std::string origin);

    JsonNode root() const;

private:
    friend class JsonNode;

    std::string_view m_text;
    std::string m_origin;
    nlohmann::json m_root;
};

// Every accessor throws FormatError if the value is not what was asked for.
class JsonNode {
public:
    const nlohmann::json& json() const { return *m_json; }
    const std::string& pointer() const { return m_pointer; }

    std::string text() const;
    bool flag() const;
    double number() const;
    std::int64_t integer(std::int64_t min, std::int64_t max) const;
    std::uint64_t count() const;
    std::size_t wordAmong(std::span<const std::string_view> words) const; // its index

    std::vector<JsonNode> items() const;
    std::vector<std::pair<std::string, JsonNode>> members() const;
    std::optional<JsonNode> member(std::string_view key) const; // none if absent or null

    [[noreturn]] void fail(const Message& problem) const;
    [[noreturn]] void failExpecting(const Message& expected) const;

private:
    friend class JsonDocument;

    JsonNode(const JsonDocument& document, const nlohmann::json& json, std::string pointer)
        : m_document(&document), m_json(&json), m_pointer(std::move(pointer))
    {
    }

    const nlohmann::json::object_t& object() const;

    const JsonDocument* m_document;
    const nlohmann::json* m_json;
    std::string m_pointer;
};

// `"a", "b", "c"`, for a message.
std::string quotedList(std::span<const std::string_view> words);

} // namespace assay
