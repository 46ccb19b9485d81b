#include "model/text/printable.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace assay {
namespace {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

bool continues(unsigned char byte)
{
    return (byte & 0xc0) == 0x80;
}

std::optional<Character> firstCharacter(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text.front());
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes == 0)
        return Character{lead, 1};
    if (bytes == 1 || bytes > 4 || bytes > text.size())
        return std::nullopt;

    char32_t code = lead & (0x7fU >> bytes);
    for (const unsigned char byte : text.substr(1, bytes - 1)) {
        if (!continues(byte))
            return std::nullopt;
        code = code << 6 | (byte & 0x3fU);
    }
    constexpr std::array<char32_t, 5> lowestOfLength{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < lowestOfLength.at(bytes) || code > 0x10ffff || surrogate)
        return std::nullopt;
    return Character{code, bytes};
}

bool steersTheTerminal(char32_t code)
{
    const bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    const bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || reorders;
}

} // namespace

std::string printable(std::string_view text)
{
    std::string shown;
    while (!text.empty()) {
        const auto character = firstCharacter(text);
        if (character && !steersTheTerminal(character->code)) {
            shown += text.substr(0, character->bytes);
            text.remove_prefix(character->bytes);
        } else {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
            text.remove_prefix(1);
        }
    }
    return shown;
}

std::size_t widthOf(std::string_view text)
{
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues));
}

} // namespace assay
