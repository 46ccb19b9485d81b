#include "engine/seeds/seeds.h"

#include "engine/run/lines.h"
#include "engine/seeds/sample_files.h"
#include "engine/seeds/walk.h"
#include "model/message/error.h"
#include "model/message/texts/files.def"

#include <set>

namespace assay {
namespace {

struct Caps {
    std::size_t files;
    std::size_t bytesEach;
    std::size_t bytesInAll;
};

// Every input is replayed for every plan, and a mined one is only a guess at the format.
constexpr Caps namedCaps{1024, mebibyte, 16 * mebibyte};
constexpr Caps minedCaps{192, mebibyte / 16, mebibyte};

std::vector<Path> filesIn(const std::vector<std::string>& places)
{
    std::vector<Path> files;
    for (const std::string& place : places) {
        std::error_code ignored;
        if (!std::filesystem::exists(place, ignored))
            throw Error(ErrorKind::BadInput, text::fileMissing(place));
        if (std::filesystem::is_directory(place, ignored))
            std::ranges::move(walk(place, Links::Follow, [](const Path&) { return true; }),
                              std::back_inserter(files));
        else
            files.emplace_back(place);
    }
    return files;
}

// Taken at even steps, so that one large folder early in the order does not crowd out the rest.
std::vector<std::string> readSome(std::vector<Path> files, const Caps& caps)
{
    std::erase_if(files, [&](const Path& file) {
        std::error_code unreadable;
        const std::uintmax_t size = std::filesystem::file_size(file, unreadable);
        return unreadable || size == 0 || size > caps.bytesEach;
    });
    const std::size_t count = std::min(files.size(), caps.files);
    std::set<std::string> seen;
    std::vector<std::string> inputs;
    std::size_t room = caps.bytesInAll;
    for (std::size_t taken = 0; taken < count; ++taken) {
        std::string bytes = readBytes(files[taken * files.size() / count]);
        if (bytes.size() > room || !seen.insert(bytes).second)
            continue;
        room -= bytes.size();
        inputs.push_back(std::move(bytes));
    }
    return inputs;
}

bool isProgram(const std::string& bytes)
{
    return startsWithAny(bytes, words("#!", "\177ELF", "!<arch>"));
}

} // namespace

std::vector<std::string> findValidInputs(const Target& target,
                                         const std::vector<std::string>& folders)
{
    std::vector<std::string> named = folders;
    named.insert(named.end(), target.seedDirs.begin(), target.seedDirs.end());
    if (!named.empty())
        return readSome(filesIn(named), namedCaps);
    return readSamples(findSampleFiles(target));
}

std::vector<std::string> readSamples(std::vector<Path> files)
{
    std::vector<std::string> mined = readSome(std::move(files), minedCaps);
    std::erase_if(mined, isProgram);
    return mined;
}

} // namespace assay
