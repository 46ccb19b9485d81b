// Reads text character by character, in the same way under every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

// An ASCII letter or digit, or an underscore.
constexpr bool isWordCharacter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

// Only ASCII letters change.
std::string lowered(std::string_view text);

struct Utf8Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

// None if the text, which must not be empty, does not start with well-formed UTF-8.
std::optional<Utf8Character> firstCharacter(std::string_view text);

// Whether it is a byte of a UTF-8 character other than the first.
bool continuesCharacter(unsigned char byte);

} // namespace assay
