#include "model/format/json/json_text.h"

#include "model/format/json/stray_bytes.h"

#include <algorithm>

namespace assay {
namespace {

constexpr std::size_t mostItemsOnALine = 2;
constexpr std::size_t mostScalarsOnALine = 6;

std::size_t scalarsIn(const Json& json)
{
    if (!json.is_structured())
        return 1;
    std::size_t count = 0;
    for (const Json& child : json)
        count += scalarsIn(child);
    return count;
}

bool fitsOnALine(const Json& json)
{
    if (json.is_array()) {
        return json.size() <= mostItemsOnALine &&
               std::none_of(json.begin(), json.end(), std::mem_fn(&Json::is_structured));
    }
    return !json.is_object() || (std::all_of(json.begin(), json.end(), fitsOnALine) &&
                                 scalarsIn(json) <= mostScalarsOnALine);
}

void startLine(std::string& text, std::size_t depth)
{
    text.append("\n").append(2 * depth, ' ');
}

void append(std::string& text, const Json& json, std::size_t depth)
{
    if (!json.is_structured() || json.empty()) {
        text += json.is_string() ? jsonQuoted(json.get_ref<const std::string&>()) : json.dump();
        return;
    }
    const bool isSection = json.is_object() && depth < 2;
    const bool spread = isSection || !fitsOnALine(json);
    text += json.is_object() ? '{' : '[';
    for (auto child = json.begin(); child != json.end(); ++child) {
        if (child != json.begin())
            text += spread ? "," : ", ";
        if (spread)
            startLine(text, depth + 1);
        if (json.is_object())
            text.append(jsonQuoted(child.key())).append(": ");
        append(text, *child, depth + 1);
    }
    if (spread)
        startLine(text, depth);
    text += json.is_object() ? '}' : ']';
}

} // namespace

std::string jsonText(const Json& json)
{
    std::string text;
    append(text, json, 0);
    return text + "\n";
}

std::string jsonQuoted(std::string_view bytes)
{
    const auto isPlain = [](unsigned char byte) {
        return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    };
    if (std::ranges::all_of(bytes, isPlain))
        return std::string("\"").append(bytes).append("\"");
    return Json(escapeStrayBytes(bytes)).dump();
}

} // namespace assay
