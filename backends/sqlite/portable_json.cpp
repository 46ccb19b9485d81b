#include "backends/sqlite/portable_json.h"

#include "model/format/json/json_text.h"

namespace assay::sqlite {
namespace {

// JSON text never holds a bare control character, so nothing of the user's can be taken for it.
constexpr char folderMark = '\x01';

std::string spellingInJson(const Path& folder)
{
    const std::string quoted = jsonQuoted(folder.string());
    return quoted.substr(1, quoted.size() - 2);
}

bool startsAPath(std::string_view before)
{
    const std::string_view word = before.substr(before.find_last_of("\" =,") + 1);
    return word.empty() || (word.starts_with('-') && word.find('/') == std::string_view::npos);
}

} // namespace

std::string toPortableJson(std::string_view json, const Path& folder)
{
    const std::string spelling = spellingInJson(folder);
    std::string stored;
    std::size_t copied = 0;
    for (auto at = json.find(spelling); at != std::string_view::npos;
         at = json.find(spelling, std::max(at + 1, copied))) {
        const std::string_view after = json.substr(at + spelling.size());
        if (startsAPath(json.substr(0, at)) && (after.starts_with('/') || after.starts_with('"'))) {
            stored.append(json.substr(copied, at - copied)).push_back(folderMark);
            copied = at + spelling.size();
        }
    }
    return stored.append(json.substr(copied));
}

std::string fromPortableJson(std::string_view stored, const Path& folder)
{
    const std::string spelling = spellingInJson(folder);
    std::string json;
    for (auto at = stored.find(folderMark); at != std::string_view::npos;
         at = stored.find(folderMark)) {
        json.append(stored.substr(0, at)).append(spelling);
        stored.remove_prefix(at + 1);
    }
    return json.append(stored);
}

} // namespace assay::sqlite
