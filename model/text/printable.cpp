#include "model/text/printable.h"

#include "model/text/characters.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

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
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

} // namespace assay
