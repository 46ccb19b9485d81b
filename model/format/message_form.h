// How a message is stored: its English under one key, and its id and arguments under the next.
#pragma once

#include "model/format/json/fields.h"

namespace assay {

// Verbatim text is a string, and a sentence is `{"id": ..., "arguments": [...]}`.
template <>
struct Form<Message> {
    static Message read(const JsonNode& node);
    static Json write(const Message& message);
};

// An empty message is written as "", and verbatim text needs no parts.
void mapMessage(Fields& fields, std::string_view englishKey, std::string_view partsKey,
                Message& message);
void mapMessage(Fields& fields, std::string_view englishKey, std::string_view partsKey,
                std::optional<Message>& message);

} // namespace assay
