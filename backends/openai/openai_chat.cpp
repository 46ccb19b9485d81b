#include "backends/openai/openai_chat.h"

#include "backends/openai/http_post.h"
#include "engine/run/lines.h"
#include "model/format/json/shallow_json.h"
#include "model/message/texts/language_model.def"
#include "model/text/characters.h"

namespace assay {
namespace {

constexpr std::size_t longestComplaint = 300;
constexpr int deepestAnswer = 16;
constexpr double temperature = 0.7; // so that another attempt is another plan

// A shorter one, such as the `x` that satisfies a local server, would be found in ordinary words.
constexpr std::size_t shortestSecret = 6;

std::string bodyOfChat(const ModelSettings& settings, const ChatRequest& request)
{
    Json body{{"model", settings.name},           {"messages", Json::array()},
              {"max_tokens", settings.maxTokens}, {"temperature", temperature},
              {"seed", request.seed % INT32_MAX}, {"stream", false}};
    for (const ChatTurn& turn : request.turns)
        body["messages"].push_back({{"role", wordFor(turn.speaker)}, {"content", turn.text}});
    if (!request.schema.empty())
        body["response_format"] = {
            {"type", "json_schema"},
            {"json_schema", {{"name", "plan"}, {"schema", Json::parse(request.schema)}}}};
    return body.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Servers quote a key that they refuse.
std::string withoutKey(std::string text, const std::string& key)
{
    for (std::size_t at = 0;
         key.size() >= shortestSecret && (at = text.find(key, at)) != std::string::npos;)
        text.replace(at++, key.size(), "[key]");
    return text;
}

std::string textAtPointer(const Json& json, const char* pointer)
{
    const Json::json_pointer at(pointer);
    return json.is_object() && json.contains(at) && json[at].is_string()
               ? json[at].get<std::string>()
               : "";
}

std::string complaintIn(const Json& json, const std::string& body, const std::string& key)
{
    std::string said = textAtPointer(json, "/error/message") + textAtPointer(json, "/error");
    said = withoutKey(said.empty() ? body : said, key).substr(0, longestComplaint);
    return said.substr(0, said.find_last_not_of(". \r\n") + 1);
}

// The servers share no codes for these, so their words have to tell.
ChatReply refusalOf(const HttpAnswer& answer, const std::string& complaint, bool sentSchema,
                    const std::string& url)
{
    const std::string said = lowered(complaint);
    const long status = answer.status;
    if (status == 401 || status == 403)
        throw Error(ErrorKind::CannotRun, text::modelKeyRefused(url, complaint));
    if (status == 429 || status == 408)
        return {ChatEnd::Busy, complaint, answer.retryAfter};
    if (status == 413 ||
        containsAny(said, words("context size", "context length", "context window")))
        return {ChatEnd::TooLong, complaint};
    if (sentSchema && containsAny(said, words("response_format", "schema", "grammar")))
        return {ChatEnd::SchemaRefused, complaint};
    if (status >= 500 && status != 501)
        return {ChatEnd::Busy, complaint, answer.retryAfter};
    throw Error(ErrorKind::CannotRun, text::modelRefused(url, status, complaint));
}

} // namespace

ModelEndpoint OpenAiChat::endpointOf(const ModelSettings& settings) const
{
    constexpr std::string_view path = "/chat/completions";
    std::string url = settings.baseUrl.substr(0, settings.baseUrl.find_last_not_of('/') + 1);
    parseEndpoint(url);
    return parseEndpoint(url.ends_with(path) ? url : url.append(path));
}

ChatReply OpenAiChat::complete(const ModelSettings& settings, const ChatRequest& request,
                               const std::stop_token& stop) const
{
    const ModelEndpoint endpoint = endpointOf(settings);
    const HttpAnswer answer = postJson(endpoint, settings.apiKey, bodyOfChat(settings, request),
                                       Seconds(settings.timeoutSeconds), stop);
    if (answer.end == HttpEnd::Unreachable)
        throw Error(ErrorKind::CannotRun, text::modelUnreachable(endpoint.url, answer.body));
    if (answer.end != HttpEnd::Answered)
        return {answer.end == HttpEnd::TimedOut ? ChatEnd::TimedOut : ChatEnd::CutOff};

    const Json json = parseShallow(answer.body, deepestAnswer);
    if (answer.status != 200)
        return refusalOf(answer, complaintIn(json, answer.body, settings.apiKey),
                         !request.schema.empty(), endpoint.url);
    if (!answer.body.empty() && !json.contains("choices"))
        throw Error(ErrorKind::CannotRun, text::modelNotAChat(endpoint.url));
    const bool isCut = textAtPointer(json, "/choices/0/finish_reason") == "length";
    return {isCut ? ChatEnd::CutOff : ChatEnd::Complete,
            withoutKey(textAtPointer(json, "/choices/0/message/content"), settings.apiKey)};
}

} // namespace assay
