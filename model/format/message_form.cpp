#include "model/format/message_form.h"

namespace assay {

static void mapFields(Fields& fields, Message& message)
{
    fields.required("id", message.id);
    fields.optional("arguments", message.arguments);
}

Message Form<Message>::read(const JsonNode& node)
{
    return node.json().is_object() ? ObjectForm<Message>::read(node) : verbatim(node.text());
}

Json Form<Message>::write(const Message& message)
{
    return message.id.empty() ? Json(message.verbatim) : ObjectForm<Message>::write(message);
}

void mapMessage(Fields& fields, std::string_view englishKey, std::string_view partsKey,
                Message& message)
{
    std::string english = inWords(message);
    fields.required(englishKey, english);
    fields.optional(partsKey, message, verbatim(english));
}

void mapMessage(Fields& fields, std::string_view englishKey, std::string_view partsKey,
                std::optional<Message>& message)
{
    if (fields.source() && fields.take(englishKey))
        message.emplace();
    if (message)
        mapMessage(fields, englishKey, partsKey, *message);
}

} // namespace assay
