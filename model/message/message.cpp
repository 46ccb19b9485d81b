#include "model/message/message.h"

#include <unordered_map>

namespace assay {
namespace {

const std::unordered_map<std::string_view, std::string_view>& catalogue()
{
    static const std::unordered_map<std::string_view, std::string_view> patterns{
#undef ASSAY_TEXT
#define ASSAY_TEXT(name, english) {#name, english},
#include "model/message/texts/all.def"
    };
    return patterns;
}

std::string idAndArguments(const Message& message, const Translator& translate)
{
    std::string shown = message.id;
    for (const Message& argument : message.arguments)
        shown += " " + inWords(argument, translate);
    return shown;
}

} // namespace

Message verbatim(std::string text)
{
    return {{}, std::move(text), {}};
}

std::string inWords(const Message& message, const Translator& translate)
{
    if (message.id.empty())
        return message.verbatim;
    const auto found = catalogue().find(message.id);
    if (found == catalogue().end())
        return idAndArguments(message, translate);

    const std::string pattern = translate ? translate(found->second) : std::string(found->second);
    std::string sentence;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char next = pattern[at + 1];
        const auto index = static_cast<std::size_t>(next - '1');
        if (pattern[at] == '%' && next >= '1' && next <= '9' && index < message.arguments.size()) {
            sentence += inWords(message.arguments[index], translate);
            ++at;
        } else {
            sentence += pattern[at];
        }
    }
    return sentence;
}

} // namespace assay
