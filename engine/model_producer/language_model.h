// A server that completes a chat.
#pragma once

#include "engine/model_producer/model_settings.h"
#include "engine/run/command.h"

#include <stop_token>

namespace assay {

enum class Speaker { System, User, Assistant };
constexpr auto wordsOf(Speaker)
{
    return words("system", "user", "assistant");
}

struct ChatTurn {
    Speaker speaker = Speaker::User;
    std::string text;
};

struct ChatRequest {
    std::vector<ChatTurn> turns;
    std::string schema; // JSON Schema that the reply must meet; empty: any text
    std::uint64_t seed = 0;
};

enum class ChatEnd {
    Complete,
    CutOff, // at the limit on tokens, or where the link broke
    TimedOut,
    Busy,          // a rate limit or a passing failure: the same request may work later
    TooLong,       // for the model's context
    SchemaRefused, // the server cannot hold a reply to a schema, or to this one
};

struct ChatReply {
    ChatEnd end = ChatEnd::Complete;
    std::string text; // the model's, or else the server's complaint. The key is never in it
    std::optional<Seconds> retryAfter;
};

struct ModelEndpoint {
    std::string url;
    bool isLoopback = false;
    bool isEncrypted = false;
};

class LanguageModel {
public:
    virtual ~LanguageModel() = default;

    // It contacts nothing. Throws Error(BadInput) for an address that is not http or https, or
    // that could hold a secret.
    virtual ModelEndpoint endpointOf(const ModelSettings& settings) const = 0;

    // One request. Throws Error if the server cannot be reached, or refuses the key or the model.
    virtual ChatReply complete(const ModelSettings& settings, const ChatRequest& request,
                               const std::stop_token& stop) const = 0;
};

} // namespace assay
