#include "engine/followup/other_sources.h"

#include "engine/seeds/sample_files.h"
#include "engine/target/source_folder.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

std::set<std::string> sourcesOnlyIn(const Path& checkout, const Path& original,
                                    const std::vector<std::string>& beside)
{
    std::set<Path> folders;
    for (const std::string& source : beside)
        folders.insert(Path(source).parent_path());
    std::set<std::string> added;
    for (const Path& folder : folders) {
        std::error_code unreadable;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
            const Path& file = entry.path();
            if (isSourceFile(file) && !isThere(movedWord(file, checkout, original)) &&
                !isBesideTheLibrary(file.lexically_relative(checkout)))
                added.insert(file);
        }
    }
    return added;
}

} // namespace

Path libraryFolderOf(const FindingOrigin& origin)
{
    const bool isBuilt = origin.kind == SubjectKind::Plan || origin.kind == SubjectKind::Harness;
    return isBuilt && !origin.target.sources.empty() ? libraryRootOf(origin.target) : Path();
}

std::string movedWord(const std::string& word, const Path& from, const Path& to)
{
    const std::string old = from.string();
    const std::size_t start = word.starts_with('-') ? word.find('/') : 0;
    if (old.empty() || start == std::string::npos || word.compare(start, old.size(), old) != 0)
        return word;
    const std::string rest = word.substr(start + old.size());
    return rest.empty() || rest.starts_with('/') ? word.substr(0, start) + to.string() + rest
                                                 : word;
}

FindingOrigin withSourcesIn(FindingOrigin origin, const Path& checkout)
{
    const Path original = libraryFolderOf(origin);
    const Target before = origin.target;
    Target& target = origin.target;
    const auto moveEach = [&](std::vector<std::string>& words) {
        for (std::string& word : words)
            word = movedWord(word, original, checkout);
    };
    for (auto* words : {&target.sources, &target.includeDirs, &target.cflags})
        moveEach(*words);
    target.sourceFlags.clear();
    for (const auto& [source, flags] : before.sourceFlags)
        moveEach(target.sourceFlags[movedWord(source, original, checkout)] = flags);
    for (std::string& header : target.publicHeaders) {
        if (const std::string moved = movedWord(header, original, checkout); isThere(moved))
            header = moved;
    }

    const std::set<std::string> added = isThere(original)
                                            ? sourcesOnlyIn(checkout, original, target.sources)
                                            : std::set<std::string>();
    std::erase_if(target.sources, [](const std::string& source) { return !isThere(source); });
    target.sources.insert(target.sources.end(), added.begin(), added.end());
    for (const std::string& folder : before.includeDirs) {
        if (std::ranges::count(target.includeDirs, folder) == 0)
            target.includeDirs.push_back(folder);
    }
    return origin;
}

} // namespace assay
