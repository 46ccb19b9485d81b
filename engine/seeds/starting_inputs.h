// The seeds and dictionary entries that a campaign starts from: those mined from the library, and
// those that the user has added to the project. Added ones serve every harness of their target.
// These calls read the library's tree, so the UI thread never makes them.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

#include <span>

namespace assay {

enum class InputOrigin { Added, Named, Mined }; // Named: by --seeds, or in a campaign's file
constexpr auto wordsOf(InputOrigin)
{
    return words("added", "named", "mined");
}

struct StartingInput {
    std::string bytes;
    InputOrigin origin = InputOrigin::Added;

    std::string id() const; // the first 16 digits of its digest
    bool operator==(const StartingInput&) const = default;
};

// In the order of their origins, with none twice.
struct StartingInputs {
    std::vector<StartingInput> seeds;
    std::vector<StartingInput> entries;
};

// `dictionaryFile` is one more dictionary, in libFuzzer's syntax.
StartingInputs startingInputs(const Target& target, const Path& project,
                              const Path& dictionaryFile = {});

// What the user has added for one target. Each change is whole or absent, and throws
// Error(BadInput) for an input that is empty or too long. Each returns how many it added or
// removed.
class AddedInputs {
public:
    AddedInputs(const Path& project, const std::string& targetName);

    StartingInputs read() const; // quick

    std::size_t addSeeds(std::span<const std::string> seeds) const;
    std::size_t addSeedFiles(std::span<const Path> filesOrFolders) const;
    std::size_t addEntries(std::span<const std::string> entries) const;
    std::size_t remove(std::span<const std::string> ids) const; // Error if one was not added

private:
    Path m_folder;
};

// The files, and those under the folders. Throws Error(BadInput) if one is missing.
std::vector<Path> inputFilesIn(std::span<const Path> filesOrFolders);

// An entry as people see and type it, with `\xNN`, `\\` and `\"`, and no quotes around it.
std::string escapedEntry(std::string_view bytes);
std::string unescapedEntry(std::string_view typed); // throws Error(BadInput)

// A mistake is Error(BadInput), with its line.
std::vector<std::string> readDictionary(const Path& file);

// The `assay inputs` command that lists them, for a plan's file.
std::vector<std::string> inputsCommand(const Path& plan, const Path& project);

} // namespace assay
