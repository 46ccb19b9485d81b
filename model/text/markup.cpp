#include "model/text/markup.h"

#include "model/spelling.h"

namespace assay {

std::string escapedForMarkup(std::string_view text)
{
    constexpr std::string_view special = "&<>\"'";
    constexpr auto entities = words("&amp;", "&lt;", "&gt;", "&quot;", "&#39;");
    std::string safe;
    for (const char character : text) {
        if (const std::size_t at = special.find(character); at != std::string_view::npos)
            safe += entities.at(at);
        else
            safe += character;
    }
    return safe;
}

} // namespace assay
