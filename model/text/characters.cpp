#include "model/text/characters.h"

#include <array>
#include <bit>

namespace assay {

std::string lowered(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::optional<Utf8Character> firstCharacter(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text.front());
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes == 0)
        return Utf8Character{lead, 1};
    if (bytes == 1 || bytes > 4 || bytes > text.size())
        return std::nullopt;

    char32_t code = lead & (0x7fU >> bytes);
    for (const unsigned char byte : text.substr(1, bytes - 1)) {
        if (!continuesCharacter(byte))
            return std::nullopt;
        code = code << 6 | (byte & 0x3fU);
    }
    constexpr std::array<char32_t, 5> lowestOfLength{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < lowestOfLength.at(bytes) || code > 0x10ffff || surrogate)
        return std::nullopt;
    return Utf8Character{code, bytes};
}

bool continuesCharacter(unsigned char byte)
{
    return (byte & 0xc0) == 0x80;
}

} // namespace assay
