#include "engine/run/lines.h"

#include <algorithm>
#include <charconv>

namespace assay {

std::vector<std::string_view> linesOf(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

bool startsWithAny(std::string_view text, std::span<const std::string_view> prefixes)
{
    return std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
}

bool containsAny(std::string_view text, std::span<const std::string_view> parts)
{
    return std::ranges::any_of(parts, [&](auto part) { return contains(text, part); });
}

bool isAnyOf(std::string_view text, std::span<const std::string_view> candidates)
{
    return std::ranges::find(candidates, text) != candidates.end();
}

std::optional<std::string_view> textAfter(std::string_view text, std::string_view marker)
{
    const std::size_t at = text.find(marker);
    if (at == std::string_view::npos)
        return std::nullopt;
    return text.substr(at + marker.size());
}

std::optional<std::uint64_t> numberAfter(std::string_view text, std::string_view marker, int base)
{
    std::string_view digits = textAfter(text, marker).value_or("");
    digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of(' ')));
    std::uint64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ec !=
        std::errc())
        return std::nullopt;
    return number;
}

} // namespace assay
