// The words that stand for enumerators in files and on the command line. An enum opts in with a
// `wordsOf` overload that lists its words in the order of its enumerators.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace assay {

template <class... Words>
constexpr auto words(Words... each)
{
    return std::array{std::string_view(each)...};
}

template <class Enum>
constexpr std::string_view wordFor(Enum value)
{
    return wordsOf(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> fromWord(std::string_view word)
{
    const auto all = wordsOf(Enum{});
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (all[index] == word)
            return static_cast<Enum>(index);
    }
    return std::nullopt;
}

template <class Enum>
std::vector<Enum> allOf()
{
    std::vector<Enum> values;
    values.reserve(wordsOf(Enum{}).size());
    for (std::size_t index = 0; index < wordsOf(Enum{}).size(); ++index)
        values.push_back(static_cast<Enum>(index));
    return values;
}

// An enumerator, or a word from a file that names none. Such a file still opens, so that a gate
// can point at the word and the editor can mend it.
template <class Enum>
class Lenient {
public:
    Lenient(Enum value) : m_value(value) {}

    static Lenient parse(std::string_view word)
    {
        Lenient parsed(Enum{});
        if (const auto known = fromWord<Enum>(word))
            parsed.m_value = *known;
        else
            parsed.m_value = std::string(word);
        return parsed;
    }

    std::optional<Enum> known() const
    {
        const auto* value = std::get_if<Enum>(&m_value);
        return value ? std::optional(*value) : std::nullopt;
    }

    std::string word() const
    {
        const auto value = known();
        return value ? std::string(wordFor(*value)) : std::get<std::string>(m_value);
    }

    bool operator==(const Lenient&) const = default;

private:
    std::variant<Enum, std::string> m_value;
};

} // namespace assay
