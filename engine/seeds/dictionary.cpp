#include "engine/seeds/dictionary.h"

#include "engine/run/lines.h"
#include "engine/seeds/literals.h"
#include "model/spelling.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

constexpr std::size_t maxEntries = 512;
constexpr std::size_t maxEntryBytes = 48;
constexpr std::size_t maxFromOneFile = 256; // more than this is a table of data

// Messages and formats are written for people, and never looked for in the input.
bool looksLikeToken(const std::string& literal)
{
    const bool isProse = std::ranges::count(literal, ' ') > (literal.size() > 12 ? 0 : 1);
    const bool isFormat =
        containsAny(literal, words("%s", "%d", "%u", "%l", "%z", "%p", "%0", "%."));
    return !literal.empty() && literal.size() <= maxEntryBytes && !isProse && !isFormat;
}

std::string entryFor(std::string_view token)
{
    std::string entry = "\"";
    for (const char byte : token) {
        const bool isPlain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        entry += isPlain ? std::string(1, byte)
                         : fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
    }
    return entry + "\"\n";
}

} // namespace

std::string mineDictionary(const std::vector<Path>& files)
{
    std::set<std::string> seen;
    std::vector<std::string> tokens;
    for (const Path& file : files) {
        const std::size_t most = tokens.size() + maxFromOneFile;
        for (std::string& literal : literalsIn(readBytes(file))) {
            if (tokens.size() < most && looksLikeToken(literal) && seen.insert(literal).second)
                tokens.push_back(std::move(literal));
        }
    }

    // Mutation finds a single byte by itself, so those are the first to go.
    std::ranges::partition(tokens, [](const std::string& token) { return token.size() > 1; });
    tokens.resize(std::min(tokens.size(), maxEntries));
    std::ranges::sort(tokens);
    std::string dictionary;
    for (const std::string& token : tokens)
        dictionary += entryFor(token);
    return dictionary;
}

} // namespace assay
