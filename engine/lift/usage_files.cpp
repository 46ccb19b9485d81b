#include "engine/lift/usage_files.h"

#include "engine/run/lines.h"
#include "engine/seeds/fuzzing_files.h"
#include "engine/seeds/sample_files.h"
#include "model/text/characters.h"

namespace assay {
namespace {

constexpr std::size_t largestUsageFile = mebibyte;
constexpr std::size_t mostBytesParsed = 2 * mebibyte;
constexpr std::size_t mostBytesScanned = 32 * mebibyte;

// Nearly all of the time for a file of C++ goes on the standard headers.
constexpr int effortInAll = 32;
constexpr int effortOfCxx = 5;

struct ScannedFile {
    Path path;
    std::size_t bytes = 0;
    std::set<std::string_view> names; // of the API
    std::size_t quotes = 0;
};

// The last part of each function's name, which is all that a call need spell.
std::set<std::string_view> spokenNames(const Api& api)
{
    std::set<std::string_view> names;
    for (const ApiFunction& each : api.functions) {
        const std::string_view symbol = each.function.symbol;
        if (symbol.starts_with("std::"))
            continue;
        const std::string_view plain = symbol.substr(0, symbol.find('<'));
        const std::string_view name = plain.substr(plain.rfind(':') + 1);
        names.insert(name);
        // A macro often adds the ending: `_8`, or a bare underscore.
        names.insert(name.substr(0, name.find_last_not_of("_0123456789") + 1));
    }
    return names;
}

ScannedFile scan(const Path& path, std::string_view text, const std::set<std::string_view>& names)
{
    ScannedFile file{path, text.size()};
    file.quotes = static_cast<std::size_t>(std::ranges::count(text, '"'));
    while (!text.empty()) {
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, isWordCharacter));
        if (const auto name = word.empty() ? names.end() : names.find(word); name != names.end())
            file.names.insert(*name);
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return file;
}

bool definesMain(std::string_view text)
{
    return containsAny(text, words("int main(", "\nmain(", "int main ("));
}

std::vector<ScannedFile> scanTree(const Library& library)
{
    const std::set<std::string_view> names = spokenNames(library.api);
    std::set<Path> own;
    std::ranges::transform(library.target.sources, std::inserter(own, own.end()), absolutePath);

    std::vector<ScannedFile> files;
    std::size_t room = mostBytesScanned;
    for (const Path& path : findLibraryFiles(library.target).sources) {
        std::error_code unreadable;
        const std::uintmax_t size = std::filesystem::file_size(path, unreadable);
        if (unreadable || size > std::min(largestUsageFile, room))
            continue;
        room -= size;
        const std::string text = readBytes(path);
        if ((!own.contains(path) || definesMain(text)) && !usesFuzzer(text))
            files.push_back(scan(path, text, names));
    }
    return files;
}

} // namespace

std::vector<Path> chooseUsageFiles(const Library& library)
{
    std::vector<ScannedFile> files = scanTree(library);
    std::set<std::string_view> covered;
    const auto promise = [&](const ScannedFile& file) {
        const auto fresh = std::ranges::count_if(
            file.names, [&](std::string_view name) { return !covered.contains(name); });
        return 4 * static_cast<std::size_t>(fresh) + file.names.size() +
               std::min<std::size_t>(file.quotes / 32, 2 * file.names.size());
    };

    std::vector<Path> chosen;
    std::size_t room = mostBytesParsed;
    for (int effort = 0; effort < effortInAll && !files.empty();) {
        const auto best = std::ranges::max_element(files, {}, promise);
        const int cost = best->path.extension() == ".c" ? 1 : effortOfCxx;
        if (!best->names.empty() && best->bytes <= room && effort + cost <= effortInAll) {
            chosen.push_back(best->path);
            covered.merge(best->names);
            room -= best->bytes;
            effort += cost;
        }
        files.erase(best);
    }
    return chosen;
}

} // namespace assay
