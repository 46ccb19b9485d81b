#include "engine/seeds/starting_inputs.h"

#include "engine/project/file_name.h"
#include "engine/run/lines.h"
#include "engine/seeds/dictionary.h"
#include "engine/seeds/seeds.h"
#include "engine/seeds/walk.h"
#include "model/file/digest.h"
#include "model/message/error.h"
#include "model/message/texts/files.def"
#include "model/message/texts/fuzzers.def"

#include <charconv>
#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

constexpr std::size_t idDigits = 16;
constexpr std::size_t maxSeedBytes = mebibyte;
constexpr std::size_t maxDictionaryBytes = 16 * mebibyte;
constexpr std::size_t maxFilesOfAKind = 10000;

using Texts = std::vector<std::string>;

std::vector<Path> filesUnder(const Path& folder, Links links)
{
    return walk(folder, links, [](const Path&) { return true; });
}

std::optional<std::string> unescaped(std::string_view typed)
{
    std::string bytes;
    while (!typed.empty()) {
        std::size_t length = 1;
        unsigned char byte = typed.front();
        if (typed.starts_with("\\\\") || typed.starts_with("\\\"")) {
            length = 2;
            byte = typed[1];
        } else if (byte == '\\') {
            length = 4;
            if (typed.size() < length || typed[1] != 'x' ||
                std::from_chars(&typed[2], typed.data() + length, byte, 16).ptr !=
                    typed.data() + length)
                return std::nullopt;
        }
        bytes += static_cast<char>(byte);
        typed.remove_prefix(length);
    }
    return bytes;
}

// A line is `"entry"` or `name="entry"`. What no fuzzer would use is left out.
Texts entriesIn(std::string_view dictionary, const Path& file)
{
    Texts entries;
    std::size_t number = 0;
    for (std::string_view line : linesOf(dictionary)) {
        ++number;
        line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t\r")));
        line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
        if (line.empty() || line.starts_with('#'))
            continue;
        const std::size_t open = line.find('"');
        const bool isQuoted = line.ends_with('"') && open + 1 < line.size();
        const auto entry =
            isQuoted ? unescaped(line.substr(open + 1, line.size() - open - 2)) : std::nullopt;
        if (!entry)
            throw Error(ErrorKind::BadInput, text::dictionaryLineWrong(file, number));
        if (!entry->empty() && entry->size() <= maxEntryBytes)
            entries.push_back(*entry);
    }
    return entries;
}

void addNew(std::vector<StartingInput>& inputs, const Texts& more, InputOrigin origin)
{
    std::set<std::string> seen;
    for (const StartingInput& input : inputs)
        seen.insert(input.bytes);
    for (const std::string& bytes : more) {
        if (seen.insert(bytes).second)
            inputs.push_back({bytes, origin});
    }
}

std::vector<StartingInput> addedIn(const Path& folder)
{
    Texts texts;
    for (const Path& file : filesUnder(folder, Links::Skip))
        texts.push_back(readBytes(file, maxSeedBytes));
    std::vector<StartingInput> inputs;
    addNew(inputs, texts, InputOrigin::Added);
    return inputs;
}

// One file each, so that two programs can add at once.
std::size_t addTo(const Path& folder, std::span<const std::string> inputs, std::size_t maxBytes)
{
    for (const std::string& input : inputs) {
        if (input.empty() || input.size() > maxBytes)
            throw Error(ErrorKind::BadInput, text::inputOfWrongLength(input.size(), maxBytes));
    }
    if (filesUnder(folder, Links::Skip).size() + inputs.size() > maxFilesOfAKind)
        throw Error(ErrorKind::BadInput, text::tooManyInputsAdded(maxFilesOfAKind));
    std::size_t added = 0;
    for (const std::string& input : inputs) {
        const Path file = folder / StartingInput{input}.id();
        if (isThere(file))
            continue;
        writeFile(file, input);
        ++added;
    }
    return added;
}

// With no build to say which headers are read, those beside the sources stand in.
std::vector<Path> sourcesAndHeaders(const Target& target)
{
    std::set<Path> files(target.sources.begin(), target.sources.end());
    std::set<Path> folders(target.includeDirs.begin(), target.includeDirs.end());
    for (const Path& source : files)
        folders.insert(source.parent_path());
    for (const Path& folder : folders) {
        if (folder.string().starts_with("/usr/include"))
            continue;
        for (const Path& file : walk(folder, Links::Skip, [](const Path&) { return false; })) {
            if (isAnyOf(file.extension().string(), words(".h", ".hh", ".hpp", ".inc")))
                files.insert(file);
        }
    }
    std::erase_if(files, [](const Path& file) { return !isThere(file); });
    return {files.begin(), files.end()};
}

} // namespace

std::string StartingInput::id() const
{
    return sha256(bytes).substr(0, idDigits);
}

StartingInputs startingInputs(const Target& target, const Path& project, const Path& dictionaryFile)
{
    StartingInputs inputs = AddedInputs(project, target.name).read();
    if (!dictionaryFile.empty())
        addNew(inputs.entries, readDictionary(dictionaryFile), InputOrigin::Named);
    const MinedInputs mined = mineInputs(target, sourcesAndHeaders(target));
    addNew(inputs.entries, entriesIn(dictionaryOf(mined), {}), InputOrigin::Mined);
    if (target.seedDirs.empty())
        addNew(inputs.seeds, mined.seeds, InputOrigin::Mined);
    else
        addNew(inputs.seeds, findValidInputs(target, {}), InputOrigin::Named);
    return inputs;
}

AddedInputs::AddedInputs(const Path& project, const std::string& targetName)
    : m_folder(project / "inputs" / safeFileName(targetName))
{
}

StartingInputs AddedInputs::read() const
{
    return {addedIn(m_folder / "seeds"), addedIn(m_folder / "entries")};
}

std::size_t AddedInputs::addSeeds(std::span<const std::string> seeds) const
{
    return addTo(m_folder / "seeds", seeds, maxSeedBytes);
}

std::size_t AddedInputs::addSeedFiles(std::span<const Path> filesOrFolders) const
{
    Texts seeds;
    for (const Path& file : inputFilesIn(filesOrFolders)) {
        if (std::string bytes = readBytes(file, maxSeedBytes); !bytes.empty())
            seeds.push_back(std::move(bytes));
    }
    if (seeds.empty() && !filesOrFolders.empty())
        throw Error(ErrorKind::BadInput, text::noSeedsIn(filesOrFolders.front()));
    return addSeeds(seeds);
}

std::size_t AddedInputs::addEntries(std::span<const std::string> entries) const
{
    return addTo(m_folder / "entries", entries, maxEntryBytes);
}

std::size_t AddedInputs::remove(std::span<const std::string> ids) const
{
    std::multimap<std::string, Path> files;
    for (const char* kind : {"seeds", "entries"}) {
        for (const Path& file : filesUnder(m_folder / kind, Links::Skip))
            files.emplace(StartingInput{readBytes(file, maxSeedBytes)}.id(), file);
    }
    for (const std::string& id : ids) {
        if (!files.contains(id))
            throw Error(ErrorKind::BadInput, text::inputWasNotAdded(id));
    }
    std::size_t removed = 0;
    for (const auto& [id, file] : files) {
        std::error_code problem;
        if (std::ranges::count(ids, id) > 0 && std::filesystem::remove(file, problem))
            ++removed;
        if (problem)
            throw Error(ErrorKind::CannotRun, text::inputNotRemoved(file, problem.message()));
    }
    return removed;
}

std::vector<Path> inputFilesIn(std::span<const Path> filesOrFolders)
{
    std::vector<Path> files;
    for (const Path& place : filesOrFolders) {
        std::error_code ignored;
        if (!isThere(place))
            throw Error(ErrorKind::BadInput, text::fileMissing(place));
        if (std::filesystem::is_directory(place, ignored))
            std::ranges::move(filesUnder(place, Links::Follow), std::back_inserter(files));
        else
            files.push_back(place);
    }
    return files;
}

std::string escapedEntry(std::string_view bytes)
{
    std::string entry;
    for (const char byte : bytes) {
        if (byte == '"' || byte == '\\')
            entry += {'\\', byte};
        else if (byte >= ' ' && byte <= '~')
            entry += byte;
        else
            entry += fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
    }
    return entry;
}

std::string unescapedEntry(std::string_view typed)
{
    if (const auto bytes = unescaped(typed))
        return *bytes;
    throw Error(ErrorKind::BadInput, text::entryEscapeWrong(typed));
}

std::vector<std::string> readDictionary(const Path& file)
{
    return entriesIn(readText(file, maxDictionaryBytes), file);
}

std::vector<std::string> inputsCommand(const Path& plan, const Path& project)
{
    return {"assay", "inputs", plan, "-o", project};
}

} // namespace assay
