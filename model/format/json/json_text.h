// Writes JSON as text that is easy to read and to diff.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace assay {

// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

// Indented, with small values on one line and a final newline. Unlike Json::dump, it takes strings
// that are not UTF-8. The layout depends on the shape alone, never on the length of a string.
std::string jsonText(const Json& json);

// As it stands inside jsonText, with its quotes.
std::string jsonQuoted(std::string_view bytes);

} // namespace assay
