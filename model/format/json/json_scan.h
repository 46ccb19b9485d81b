// Walks JSON text for what a parsed tree has forgotten: lines, and keys that were given twice.
#pragma once

#include <string>
#include <string_view>

namespace assay {

inline constexpr std::size_t maxJsonDepth = 128;

// Throws FormatError if the text is empty, cut short, malformed, too deep or repeats a key.
void checkJsonText(std::string_view json, const std::string& origin);

// The line, from 1, at which the value with this JSON pointer starts.
int lineOfValue(std::string_view json, const std::string& pointer);

// The JSON pointer of a member or item of `parent`.
std::string childPointer(const std::string& parent, std::string_view key);

} // namespace assay
