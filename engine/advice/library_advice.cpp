#include "engine/advice/library_advice.h"

#include "engine/advice/loaded_libraries.h"
#include "engine/run/lines.h"
#include "model/api/function.h"
#include "model/message/texts/advice.def"
#include "model/text/characters.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay {
namespace {

using Names = std::vector<std::string>;

// `libpic16.so.16` gives `pic`.
std::string stemOf(std::string_view name)
{
    std::string stem = lowered(name.substr(0, name.find(".so")));
    stem.erase(0, stem.starts_with("lib") ? 3 : 0);
    return stem.substr(0, stem.find_last_not_of("0123456789.-_") + 1);
}

bool isRuntime(const std::string& name)
{
    return name.starts_with("ld-") ||
           isAnyOf(stemOf(name), words("c", "m", "dl", "rt", "pthread", "util", "gcc_s", "stdc++",
                                       "c++", "c++abi", "atomic", "gomp", "asan", "ubsan"));
}

bool seemsToReadInput(const std::string& function)
{
    constexpr auto starts = words("pars", "decod", "decompress", "uncompress", "inflate", "unpack",
                                  "deserial", "unserial", "unmarshal", "demux", "lex", "tokeni");
    constexpr auto whole = words("read", "load", "loads", "scan", "compile", "import", "feed");
    return std::ranges::any_of(wordsOfName(function), [&](const std::string& word) {
        return startsWithAny(word, starts) || isAnyOf(word, whole);
    });
}

Names riskyImportsOf(const DynamicLinks& links)
{
    Names risky;
    for (const std::string_view name : words("memcpy", "memmove", "realloc", "strcpy", "strcat",
                                             "strncpy", "sprintf", "vsprintf", "sscanf")) {
        if (links.imports.contains(std::string(name)) ||
            links.imports.contains(fmt::format("__{}_chk", name)))
            risky.emplace_back(name);
    }
    return risky;
}

std::optional<Path> installedHeaderOf(const std::string& name)
{
    const std::string stem = stemOf(name);
    const std::string whole = name.substr(0, name.find('.'));
    for (const Path folder : {"/usr/local/include", "/usr/include"}) {
        for (const std::string& base : {stem, whole.substr(whole.starts_with("lib") ? 3 : 0),
                                        stem + "lib", "lib" + stem, fmt::format("{0}/{0}", stem)}) {
            if (std::error_code ignored; std::filesystem::exists(folder / (base + ".h"), ignored))
                return folder / (base + ".h");
        }
    }
    return std::nullopt;
}

// A point more for each doubling, up to `most`.
int doublings(std::size_t count, int most)
{
    return std::min(static_cast<int>(std::bit_width(count)), most);
}

void weigh(LibraryAdvice& advice, const LoadedFile& library, const std::set<std::string>& imported)
{
    Names parsers;
    Names called;
    std::ranges::copy_if(library.links.exports, std::back_inserter(parsers), seemsToReadInput);
    std::ranges::copy_if(parsers, std::back_inserter(called),
                         [&](const std::string& name) { return imported.contains(name); });
    const Names risky = riskyImportsOf(library.links);
    advice.score = 1 + (called.empty() ? 0 : 30) + 5 * doublings(called.size(), 4) +
                   4 * doublings(parsers.size(), 5) + 2 * static_cast<int>(risky.size()) +
                   (library.isDirect ? 11 : 0);

    if (!called.empty())
        advice.reasons.push_back(text::adviceParsersCalled(called.size(), called.front()));
    else if (!parsers.empty())
        advice.reasons.push_back(text::adviceParsersOffered(parsers.size()));
    else
        advice.reasons.push_back(text::adviceNoParsers());
    if (!risky.empty())
        advice.reasons.push_back(
            text::adviceRiskyImports(fmt::format("{}", fmt::join(risky, ", "))));
    advice.reasons.push_back(library.isDirect ? text::adviceDirect()
                                              : text::adviceIndirect(library.loadedBy));
}

} // namespace

std::vector<LibraryAdvice> adviseOnLibraries(const std::vector<Path>& programs,
                                             const std::vector<std::string>& fuzzedAlready,
                                             const Backends& backends, const Job& job)
{
    const std::vector<LoadedFile> files = filesLoadedBy(programs, *backends.binaryReader, job);
    std::set<std::string> imported;
    for (const LoadedFile& file : files)
        imported.insert(file.links.imports.begin(), file.links.imports.end());

    std::vector<LibraryAdvice> ranked;
    for (const LoadedFile& library : std::span(files).subspan(programs.size())) {
        LibraryAdvice advice{library.name, library.file, installedHeaderOf(library.name)};
        if (isRuntime(library.name))
            advice.reasons = {text::adviceRuntime()};
        else if (std::ranges::count(fuzzedAlready, stemOf(library.name), stemOf) > 0)
            advice.reasons = {text::adviceFuzzedAlready()};
        else if (!library.file)
            advice.reasons = {text::adviceNotFound()};
        else
            weigh(advice, library, imported);
        ranked.push_back(std::move(advice));
    }
    std::ranges::sort(ranked, {},
                      [](const LibraryAdvice& each) { return std::pair(-each.score, each.name); });
    return ranked;
}

} // namespace assay
