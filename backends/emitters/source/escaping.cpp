#include "backends/emitters/source/escaping.h"

#include "model/file/files.h"

#include <fmt/format.h>
#include <limits>

namespace assay::source {
namespace {

// U+202A to U+202E and U+2066 to U+2069, which set the direction of text.
bool startsDirectionMark(std::string_view text)
{
    const std::string_view mark = text.substr(0, 3);
    return (mark >= "\xe2\x80\xaa" && mark <= "\xe2\x80\xae") ||
           (mark >= "\xe2\x81\xa6" && mark <= "\xe2\x81\xa9");
}

} // namespace

std::string stringLiteral(std::string_view bytes)
{
    constexpr std::string_view meanings = "\"\\\n\r\t";
    constexpr std::string_view letters = "\"\\nrt";
    std::string literal = "\"";
    for (const char byte : bytes) {
        if (const std::size_t escape = meanings.find(byte); escape != meanings.npos)
            literal += {'\\', letters[escape]};
        else if (byte == '?' && literal.ends_with('?')) // or it could begin a trigraph
            literal += "\\?";
        else if (byte >= ' ' && byte <= '~')
            literal += byte;
        else // octal, since a hexadecimal escape would swallow the digits after it
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    }
    return literal + '"';
}

std::string unsignedLiteral(std::uint64_t number)
{
    constexpr std::uint64_t largestSigned = std::numeric_limits<std::int64_t>::max();
    return std::to_string(number) + (number > largestSigned ? "u" : "");
}

std::string commentText(std::string_view text)
{
    // The space keeps leading bytes from being read as a byte order mark.
    const std::string decoded = decodeText(" " + std::string(text));
    std::string safe;
    for (std::size_t at = 1; at < decoded.size(); ++at) {
        if (startsDirectionMark(std::string_view(decoded).substr(at))) {
            at += 2;
            continue;
        }
        const std::string pair{safe.empty() ? ' ' : safe.back(), decoded[at]};
        if (pair == "*/" || pair == "/*" || pair == "??")
            safe += ' ';
        const auto byte = static_cast<unsigned char>(decoded[at]);
        safe += byte < ' ' || byte == 0x7f ? ' ' : decoded[at];
    }
    return safe;
}

} // namespace assay::source
