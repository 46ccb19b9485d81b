// Something to tell the user, as an id with arguments. It is put into words only at the edge, so
// stored evidence has no language. The sentences are in texts/*.def.
#pragma once

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct Message {
    std::string id;       // empty for verbatim text
    std::string verbatim; // a name, path or number, which is never translated
    std::vector<Message> arguments;

    bool empty() const { return id.empty() && verbatim.empty(); }
    bool operator==(const Message&) const = default;
};

Message verbatim(std::string text);

// Gives the pattern to use in place of an English one.
using Translator = std::function<std::string(std::string_view english)>;

// A message from a newer release, whose id is not in the catalogue, shows its id and arguments.
std::string inWords(const Message& message, const Translator& translate = {});

template <class Argument>
Message asArgument(const Argument& argument)
{
    if constexpr (std::same_as<Argument, Message>)
        return argument;
    else if constexpr (std::same_as<Argument, std::filesystem::path>)
        return verbatim(argument.string());
    else if constexpr (std::integral<Argument>)
        return verbatim(std::to_string(argument));
    else
        return verbatim(std::string(argument));
}

// A sentence of the catalogue. Calling it with the wrong number of arguments does not compile.
template <std::size_t Arity>
struct Sentence {
    std::string_view id;

    template <class... Arguments>
        requires(sizeof...(Arguments) == Arity)
    Message operator()(const Arguments&... arguments) const
    {
        return {std::string(id), {}, {asArgument(arguments)...}};
    }
};

consteval std::size_t highestPlaceholder(std::string_view pattern)
{
    std::size_t highest = 0;
    for (std::size_t at = 0; at + 1 < pattern.size(); ++at) {
        if (pattern[at] == '%' && pattern[at + 1] >= '1' && pattern[at + 1] <= '9')
            highest = std::max(highest, static_cast<std::size_t>(pattern[at + 1] - '0'));
    }
    return highest;
}

} // namespace assay

// Declares `text::name`. The name is the stored id, so a released one is never changed.
#define ASSAY_TEXT(name, english)                                                                  \
    namespace assay::text {                                                                        \
    inline constexpr Sentence<highestPlaceholder(english)> name{#name};                            \
    }
