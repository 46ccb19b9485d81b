#include "engine/triage/frame_roles.h"

#include "engine/api/vocabulary.h"
#include "engine/run/lines.h"
#include "model/api/function.h"

#include <algorithm>

namespace assay {
namespace {

// `org.example.part.Page.<init>`. What an optimiser adds after a dot has no capital.
bool isJavaMethod(const Frame& frame)
{
    const std::string_view name = frame.function;
    const auto opensClass = [](char dot, char letter) {
        return dot == '.' && (letter == '<' || (letter >= 'A' && letter <= 'Z'));
    };
    return !containsAny(name, words(" ", "(", ":")) &&
           std::ranges::adjacent_find(name, opensClass) != name.end();
}

std::string withoutParameters(const Frame& frame)
{
    constexpr std::string_view anonymous = "(anonymous namespace)::";
    std::string name = plainName(frame);
    for (std::size_t at = name.find(anonymous); at != std::string::npos; at = name.find(anonymous))
        name.erase(at, anonymous.size());
    return name.substr(0, name.find('('));
}

std::vector<std::string> spokenIn(const Frame& frame)
{
    return wordsOfName(unqualified(withoutParameters(frame)));
}

bool saysAny(const Frame& frame, std::span<const std::string_view> wanted)
{
    return std::ranges::any_of(spokenIn(frame),
                               [&](const std::string& word) { return isAnyOf(word, wanted); });
}

bool endsWithAny(std::string_view word, std::span<const std::string_view> endings)
{
    return std::ranges::any_of(endings, [&](auto ending) { return word.ends_with(ending); });
}

bool matches(std::string_view pattern, std::string_view text)
{
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos)
        return pattern == text;
    if (!text.starts_with(pattern.substr(0, star)))
        return false;
    text.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    for (std::size_t next = pattern.find('*'); next != std::string_view::npos;
         next = pattern.find('*')) {
        const auto rest = textAfter(text, pattern.substr(0, next));
        if (!rest)
            return false;
        text = *rest;
        pattern.remove_prefix(next + 1);
    }
    return text.ends_with(pattern);
}

} // namespace

std::string plainName(const Frame& frame)
{
    if (isJavaMethod(frame))
        return frame.function;
    std::size_t end = frame.function.size();
    for (const std::string_view mark :
         words(" [clone ", ".cold", ".part.", ".isra.", ".constprop."))
        end = std::min(end, frame.function.find(mark));
    return frame.function.substr(0, end);
}

std::string bareName(const Frame& frame)
{
    if (isJavaMethod(frame))
        return frame.function;
    const std::string whole = plainName(frame);
    std::string outside; // of all brackets
    int depth = 0;
    for (const char letter : whole) {
        if (letter == '(' || letter == '<' || letter == '[')
            ++depth;
        else if (letter == ')' || letter == '>' || letter == ']')
            depth = std::max(0, depth - 1);
        else if (depth == 0)
            outside += letter;
    }
    std::string_view name = outside;
    for (const std::string_view qualifier : words(" &&", " &", " volatile", " const", " ")) {
        if (name.ends_with(qualifier))
            name.remove_suffix(qualifier.size());
    }
    name.remove_prefix(name.find_last_of(": ") + 1);
    return name.empty() ? whole : std::string(name);
}

bool isIgnored(const Frame& frame, const IgnoredFrames& ignored)
{
    return std::ranges::any_of(ignored, [&](const std::string& pattern) {
        const std::string name = withoutParameters(frame);
        if (matches(pattern, frame.function) || matches(pattern, name) ||
            matches(pattern, unqualified(name)))
            return true;
        return frame.location && (matches(pattern, frame.location->file) ||
                                  matches("*/" + pattern, frame.location->file));
    });
}

bool isAccessPrimitive(const Frame& frame)
{
    constexpr auto standard =
        words("memcpy", "memcopy", "memmove", "memset", "memcmp", "memdup", "strcpy", "strncpy",
              "strlcpy", "strcat", "strlen", "strcmp", "strncmp", "strdup", "strndup");
    constexpr auto verbs = words("read", "get", "load", "peek", "put", "write", "store", "copy");
    constexpr auto units = words("byte", "bytes", "mem", "u8", "int8", "16", "24", "32", "64",
                                 "16le", "16be", "32le", "32be", "64le", "64be");
    const std::string name(unqualified(withoutParameters(frame)));
    const std::vector<std::string> spoken = spokenIn(frame);
    if (spoken.empty())
        return false;
    const bool endsInUnit = endsWithAny(spoken.back(), units) || endsWithAny(name, units);
    return endsWithAny(spoken.back(), standard) || (endsInUnit && saysAny(frame, verbs));
}

bool isAllocatorWrapper(const Frame& frame)
{
    const std::vector<std::string> spoken = spokenIn(frame);
    return !spoken.empty() && spoken.size() <= 3 &&
           endsWithAny(spoken.back(), words("alloc", "allocate", "free", "dup"));
}

bool isFailureWrapper(const Frame& frame)
{
    return saysAny(frame, words("abort", "assert", "die", "fatal", "panic", "unreachable"));
}

bool speaksOfCopying(const Frame& frame)
{
    return saysAny(frame, words("copy", "cpy", "append", "fill"));
}

} // namespace assay
