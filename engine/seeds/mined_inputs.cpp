#include "engine/seeds/mined_inputs.h"

#include "engine/build/toolchain.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "engine/seeds/fragments.h"
#include "engine/seeds/fuzzing_files.h"
#include "engine/seeds/literals.h"
#include "engine/seeds/macro_values.h"
#include "engine/seeds/sample_files.h"
#include "engine/seeds/seeds.h"
#include "engine/seeds/variety.h"

#include <algorithm>

namespace assay {
namespace {

using Texts = std::vector<std::string>;

constexpr std::size_t maxCodeBytes = 32 * mebibyte;
constexpr std::size_t maxDataBytes = 4 * mebibyte;
constexpr std::size_t maxLiteralSeeds = 256;
constexpr std::size_t maxLiteralSeedBytes = 4096;

// No file takes more than an eighth of the room. The small ones come first, being the most varied.
Texts readWithin(const std::set<Path>& files, std::size_t room)
{
    std::set<std::pair<std::uintmax_t, Path>> bySize;
    for (const Path& file : files) {
        std::error_code unreadable;
        const std::uintmax_t size = std::filesystem::file_size(file, unreadable);
        if (!unreadable && size <= room / 8)
            bySize.emplace(size, file);
    }
    Texts texts;
    for (const auto& [size, file] : bySize) {
        if (size > room)
            break;
        room -= size;
        if (std::string text = readBytes(file); !isFuzzHarness(text))
            texts.push_back(std::move(text));
    }
    return texts;
}

bool isBinaryOrScript(const std::string& bytes)
{
    const auto controls = std::ranges::count_if(
        bytes, [](char byte) { return static_cast<unsigned char>(byte) < '\t'; });
    return static_cast<std::size_t>(controls) * 200 > bytes.size() || bytes.starts_with("#!");
}

Texts literalsOfTests(const std::set<Path>& files)
{
    std::set<std::string> found;
    for (const std::string& source : readWithin(files, maxCodeBytes / 2)) {
        const SourceTokens tokens = tokensOfSource(source);
        MacroValues macros;
        macros.learnFrom(tokens);
        for (StringLiteral& literal : literalsIn(macros.expand(tokens))) {
            // A test's own `check_error("<a")` reports too, but is handed input.
            const bool isMessage =
                literal.use == LiteralUse::Reported && contains(literal.bytes, " ");
            if (literal.bytes.size() > 1 && !isMessage && !isWrittenForPeople(literal.bytes))
                found.insert(std::move(literal.bytes));
        }
    }
    return {found.begin(), found.end()};
}

// Code that tests for few marks reads a binary format, which the prose around it says little about.
bool readsText(const Lexicon& lexicon)
{
    return lexicon.marks.size() > 8;
}

std::size_t fragmentsWanted(const Lexicon& lexicon)
{
    const std::size_t marks = lexicon.marks.size();
    return readsText(lexicon) ? std::min<std::size_t>(marks * marks * 2, 1000) : 32;
}

void addLiteralSeeds(Texts literals, MinedInputs& mined)
{
    std::erase_if(literals, [&](const std::string& literal) {
        return literal.size() > maxLiteralSeedBytes || std::ranges::count(mined.seeds, literal) > 0;
    });
    const std::size_t most = std::min(maxLiteralSeeds, fragmentsWanted(mined.lexicon));
    std::ranges::move(mostVaried(literals, mined.lexicon, most), std::back_inserter(mined.seeds));
}

} // namespace

std::vector<Path> sourceFilesOf(const BuiltLibrary& library)
{
    std::vector<Path> files;
    for (const FileDigest& input : library.inputs) {
        const Path file = input.path;
        const bool isPrebuilt = isAnyOf(file.extension().string(), words(".a", ".o", ".so")) ||
                                contains(file.filename().string(), ".so.");
        if (!isPrebuilt)
            files.push_back(file);
    }
    return files;
}

MinedInputs mineInputs(const Target& target, const std::vector<Path>& sources)
{
    const LibraryFiles files = findLibraryFiles(target);
    MinedInputs mined;
    if (!isJvm(target))
        mined.lexicon = lexiconOf(readWithin({sources.begin(), sources.end()}, maxCodeBytes),
                                  readWithin(files.grammars, maxDataBytes));

    const Texts literals = literalsOfTests(files.testSources);
    Texts texts = readsText(mined.lexicon) ? readWithin(files.testData, maxDataBytes) : Texts();
    std::erase_if(texts, isBinaryOrScript);
    texts.insert(texts.end(), literals.begin(), literals.end());
    mined.fragments = mostVaried(fragmentsOf(texts), mined.lexicon, fragmentsWanted(mined.lexicon));

    mined.seeds = readSamples({files.samples.begin(), files.samples.end()});
    addLiteralSeeds(literals, mined);
    return mined;
}

} // namespace assay
