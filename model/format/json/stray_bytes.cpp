#include "model/format/json/stray_bytes.h"

#include <algorithm>
#include <array>

namespace assay {
namespace {

// U+EF80 to U+EFFF are these two prefixes and one more byte, which holds the low six bits.
constexpr std::string_view lowEscape = "\xEE\xBE";
constexpr std::string_view highEscape = "\xEE\xBF";
constexpr unsigned highBit = 0x40;

struct Encoding {
    unsigned char lastLead;
    std::size_t length; // 0: no character starts so
    unsigned char secondFrom = 0x80;
    unsigned char secondTo = 0xBF;
};

// Unicode's well-formed byte sequences, by their first byte.
constexpr std::array<Encoding, 11> encodings{{{0x7F, 1},
                                              {0xC1, 0},
                                              {0xDF, 2},
                                              {0xE0, 3, 0xA0},
                                              {0xEC, 3},
                                              {0xED, 3, 0x80, 0x9F},
                                              {0xEF, 3},
                                              {0xF0, 4, 0x90},
                                              {0xF3, 4},
                                              {0xF4, 4, 0x80, 0x8F},
                                              {0xFF, 0}}};

// Of the character at the start; 0 if there is none.
std::size_t characterLength(std::string_view bytes)
{
    const Encoding& encoding = *std::ranges::lower_bound(
        encodings, static_cast<unsigned char>(bytes.front()), {}, &Encoding::lastLead);
    if (encoding.length > bytes.size())
        return 0;
    for (std::size_t at = 1; at < encoding.length; ++at) {
        const auto byte = static_cast<unsigned char>(bytes[at]);
        const bool fits = at == 1 ? byte >= encoding.secondFrom && byte <= encoding.secondTo
                                  : byte >= 0x80 && byte <= 0xBF;
        if (!fits)
            return 0;
    }
    return encoding.length;
}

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
        const std::size_t length = startsWithEscape(bytes) ? 0 : characterLength(bytes);
        const auto first = static_cast<unsigned char>(bytes.front());
        if (length > 0) {
            utf8 += bytes.substr(0, length);
        } else {
            utf8 += (first & highBit) != 0 ? highEscape : lowEscape;
            utf8 += static_cast<char>(first & ~highBit);
        }
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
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
