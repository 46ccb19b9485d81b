#include "model/format/json/stray_bytes.h"

#include "model/text/characters.h"

namespace assay {
namespace {

// U+EF80 to U+EFFF are these two prefixes and one more byte, which holds the low six bits.
constexpr std::string_view lowEscape = "\xEE\xBE";
constexpr std::string_view highEscape = "\xEE\xBF";
constexpr unsigned highBit = 0x40;

bool startsWithEscape(std::string_view bytes)
{
    return bytes.size() > 2 && (bytes.starts_with(lowEscape) || bytes.starts_with(highEscape));
}

} // namespace

std::string escapeStrayBytes(std::string_view bytes)
{
    std::string utf8;
    while (!bytes.empty()) {
        // A character that looks like an escape is escaped byte by byte, so that it comes back.
        const auto character = startsWithEscape(bytes) ? std::nullopt : firstCharacter(bytes);
        const auto first = static_cast<unsigned char>(bytes.front());
        if (character) {
            utf8 += bytes.substr(0, character->bytes);
        } else {
            utf8 += (first & highBit) != 0 ? highEscape : lowEscape;
            utf8 += static_cast<char>(first & ~highBit);
        }
        bytes.remove_prefix(character ? character->bytes : 1);
    }
    return utf8;
}

std::string restoreStrayBytes(std::string_view utf8)
{
    std::string bytes;
    for (auto at = utf8.find(lowEscape.front()); at != std::string_view::npos;
         at = utf8.find(lowEscape.front())) {
        bytes += utf8.substr(0, at);
        utf8.remove_prefix(at);
        const bool escaped = startsWithEscape(utf8);
        if (escaped)
            bytes += static_cast<char>(utf8[2] | (utf8.starts_with(highEscape) ? highBit : 0));
        else
            bytes += utf8.front();
        utf8.remove_prefix(escaped ? 3 : 1);
    }
    return bytes.append(utf8);
}

} // namespace assay
